import { css, html, nothing } from 'lit';
import type { Part } from '../../toolkit/core.js';
import { chipStyles, drawView, fileView, type PartView } from '../../toolkit/messages.js';
import { iconButton } from '../../toolkit/ui.js';
import './strings.js';

const styles = css`
  [part='file']:has(> img) {
    position: relative;
    inline-size: fit-content;
  }
  [data-role='user'] > [part='file'] {
    max-inline-size: min(320px, 100%);
  }
  [part='file'] > img {
    min-inline-size: 96px;
    min-block-size: 40px;
    object-fit: cover;
  }
  [data-role='user'] > [part='file'] > img {
    max-block-size: 240px;
    outline: var(--_hairline);
  }
  /* With only a viewBox, it has no size of its own. */
  [part='file'].drawing > img {
    min-inline-size: 200px;
    object-fit: contain;
  }
  [part='file'] > .icon-button {
    position: absolute;
    inset: 4px 4px auto auto;
    background: var(--_raised);
  }
  [part='file'] > :not(img) + .icon-button {
    display: none;
  }
`;

const enlarged = (): Promise<typeof import('./enlarged-view.js')> => import('./enlarged-view.js');

export default {
  styles: [chipStyles, styles],
  render(file, { markdown, host, state, redraw }) {
    const { t } = markdown;
    const show = (isEnlarged: boolean): void => {
      state.isEnlarged = isEnlarged;
      redraw();
    };
    const name = file.name || t('image');
    const onClick = ({ target }: Event): unknown => (target as Element).matches('.image') && show(true);
    return html`<div part="file" class=${/svg/i.test(file.mediaType) ? 'drawing' : ''} @click=${onClick}>${fileView(file, markdown)}${
      /image/i.test(file.mediaType) ? iconButton(t('enlargeFile', { name }), 'expand', () => show(true)) : nothing
    }${state.isEnlarged ? drawView(enlarged, { ...file, name, close: () => show(false) }, { host, t }) : nothing}</div>`;
  },
} satisfies PartView<Part & { type: 'file' }>;
