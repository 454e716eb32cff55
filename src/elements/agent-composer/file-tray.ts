// The part of the composer that is needed only once a file is attached.
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { refusalOfFile } from '../../core/files/attachments.js';
import type { PendingFile, Tray } from '../../session/pending-files.js';
import type { Translate } from '../../ui/strings/strings.js';
import { chipStyles } from '../../ui/styles/chip.styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { FileUpload } from './file-upload.js';
import { trayStyles } from './tray.styles.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    fileTray: typeof fileTray;
  }
}

export interface ChipActions {
  retry(pending: PendingFile): void;
  remove(pending: PendingFile): void;
}

/** Adds a file to the tray and gives it, or else adds why it was refused. */
function add(tray: Tray, file: File, accept: string, maxSize: number): PendingFile | undefined {
  const refusal = refusalOfFile(file, accept, maxSize);
  if (refusal) return void tray.refusals.push(refusal.error);
  const upload = new FileUpload(file);
  tray.files.push(upload);
  return upload;
}

function renderChip(pending: PendingFile, t: Translate, actions: ChipActions): TemplateResult {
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

function renderChips({ files }: Tray, t: Translate, actions: ChipActions): TemplateResult {
  return html`<ul role="list" aria-label=${t('attachments')}>${repeat(
    files,
    (pending) => pending,
    (pending) => renderChip(pending, t, actions),
  )}</ul>`;
}

const fileTray = { add, renderChips, styles: [chipStyles, trayStyles] };

export default fileTray;
