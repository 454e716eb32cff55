import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { errorText } from '../../ui/strings/format.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import type { Translate } from '../../ui/strings/strings.js';
import type { PendingFile, Tray } from '../../session/pending-files.js';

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
