import { css, html, nothing } from 'lit';
import { download } from '../../toolkit/content.js';
import { bytesOfDataUrl, fileName, fileNameFor } from '../../toolkit/messages.js';
import { iconButton, type View } from '../../toolkit/ui.js';

interface Picture {
  url: string;
  name: string;
  mediaType: string;
  close(): void;
}

const styles = css`
  .enlarged {
    inline-size: min(1200px, 100% - 16px);
    max-inline-size: none;
    max-block-size: calc(100% - 16px);
    padding: 0;
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    color: var(--_text);
    background: var(--_raised);
  }
  .enlarged[open] {
    display: flex;
    flex-direction: column;
  }
  .enlarged::backdrop {
    background: rgb(0 0 0 / 60%);
  }
  .enlarged-bar {
    display: flex;
    gap: var(--_space-1);
    align-items: center;
    padding: var(--_space-2);
    border-block-end: var(--_hairline);
  }
  .enlarged-bar .file-name {
    margin-inline: var(--_space-2) auto;
  }
  .enlarged-picture {
    overflow: auto;
    outline-offset: -2px;
    overscroll-behavior: contain;
  }
  .enlarged img {
    display: block;
    max-inline-size: 100%;
    margin: auto;
  }
  /* Most drawings are dark lines on nothing. */
  .drawing .enlarged img {
    inline-size: 100%;
    max-block-size: 80dvh;
    background: white;
  }
`;

const dialogOf = ({ target }: Event): HTMLDialogElement => (target as Element).closest('dialog') as HTMLDialogElement;

/** A picture that already shows in the thread, in a modal dialog. A tall one keeps its width and scrolls. */
export default {
  styles,
  render({ url, name, mediaType, close }, { t }) {
    const save = (): void => download(bytesOfDataUrl(url) ?? '', fileNameFor(name, mediaType));
    const open = (event: Event): void => {
      if (!dialogOf(event).open) dialogOf(event).showModal();
    };
    // Closing the dialog itself gives focus back.
    const dismiss = (event?: Event): void => dialogOf(event as Event).close();
    const onBackdrop = (event: Event): unknown => event.target === event.currentTarget && dismiss(event);
    // The thread and the launcher would act on the same keys.
    const keepKey = (event: Event): void => event.stopPropagation();
    return html`<dialog class="enlarged" aria-label=${name} @close=${close} @click=${onBackdrop} @keydown=${keepKey}>
      <div class="enlarged-bar">
        ${fileName(name)}${/^\s*data:/i.test(url) ? iconButton(t('download'), 'download', save) : nothing}${iconButton(t('close'), 'close', dismiss)}
      </div>
      <div class="enlarged-picture" role="group" aria-label=${name} tabindex="0" autofocus>
        <img referrerpolicy="no-referrer" src=${url} alt=${name} @load=${open} @error=${open} />
      </div>
    </dialog>`;
  },
} satisfies View<Picture>;
