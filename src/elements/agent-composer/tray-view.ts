import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { errorText } from '../../design/format.js';
import { iconButton } from '../../design/icon-button.js';
import { icon } from '../../design/icons.js';
import type { Translate } from '../../design/strings.js';
import type { PendingFile, Tray } from '../shared/pending-files.js';

export interface TrayActions {
  retry(pending: PendingFile): void;
  remove(pending: PendingFile): void;
  dismiss(): void;
}

function renderChip(pending: PendingFile, t: Translate, actions: TrayActions): TemplateResult {
  const { file, error, preview, progress, isBusy } = pending;
  const { name } = file;
  const dropPreview = ({ target }: Event): unknown => ((target as HTMLElement).hidden = true);
  return html`<li part="attachment" class="chip" title=${name}>
    ${preview ? html`<img src=${preview} alt="" @error=${dropPreview} />` : nothing}${icon(error ? 'alert' : 'file')}
    <bdi class="truncate">${name}</bdi>
    ${error ? iconButton(t('retryFile', { name }), 'retry', () => actions.retry(pending)) : nothing}
    ${iconButton(t('removeFile', { name }), 'close', () => actions.remove(pending))}
    ${isBusy ? html`<progress aria-label=${name} value=${progress ?? nothing}></progress>` : nothing}
  </li>`;
}

export function renderChips({ files }: Tray, t: Translate, actions: TrayActions): unknown {
  if (!files.length) return nothing;
  return html`<ul role="list" aria-label=${t('attachments')}>${repeat(
    files,
    (pending) => pending,
    (pending) => renderChip(pending, t, actions),
  )}</ul>`;
}

export function renderFileErrors({ files, refusals }: Tray, t: Translate, actions: TrayActions): unknown {
  const errors = [...refusals, ...files.flatMap(({ error }) => error ?? [])];
  if (!errors.length) return nothing;
  return html`<div part="notice" role="alert">
    ${icon('alert')}<span>${errors.map((error) => errorText(t, error)).join('\n')}</span>
    ${refusals.length ? iconButton(t('dismiss'), 'close', actions.dismiss) : nothing}
  </div>`;
}

export const trayStyles = css`
  ul {
    display: flex;
    flex: 100%;
    flex-wrap: wrap;
    gap: var(--_space-2);
    max-block-size: 160px;
    margin: 0;
    padding: 0;
    overflow: auto;
  }
  li.chip {
    position: relative;
    max-inline-size: min(240px, 100%);
    padding-inline-end: var(--_space-1);
    overflow: hidden;
  }
  img {
    flex: none;
    inline-size: 32px;
    block-size: 32px;
    margin-inline-start: -8px;
    border-radius: var(--_radius-m);
    object-fit: cover;
  }
  img:not([hidden]) + .icon-file {
    display: none;
  }
  progress {
    position: absolute;
    inset: auto 0 -3px;
    inline-size: 100%;
    block-size: 10px;
    accent-color: var(--_accent);
  }
  .picker {
    display: flex;
    margin-block-end: 1px;
  }
  [part='notice'][role='alert'] {
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  [role='alert'] span {
    max-block-size: 10lh;
    padding-block: var(--_space-1);
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  li > .icon-alert {
    color: var(--_danger);
  }
`;
