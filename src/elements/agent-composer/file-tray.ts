import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentError } from '../../core/errors.js';
import { refusalBeforeReading } from '../../core/files/adapt-file.js';
import type { PendingFile, Tray } from '../../session/pending-files.js';
import { errorText } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { chipStyles } from '../../ui/styles/chip.styles.js';
import { fileName } from '../../ui/views/file-name.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { FileUpload } from './file-upload.js';
import type { InputPlugin } from './plugin.js';
import './strings.js';
import type { LoadedTray, TrayHost } from './tray-host.js';
import { trayStyles } from './tray.styles.js';

const errorsIn = ({ files, refusals }: Tray): AgentError[] => [
  ...refusals,
  ...files.flatMap(({ error }) => error ?? []),
];

/** The files of a composer's draft: their checks, their chips, and a press of Send that waits for them. */
export class FileTray implements LoadedTray, ReactiveController {
  /** The errors that showed when Send was pressed. */
  #knownErrors: AgentError[] = [];

  constructor(private readonly composer: TrayHost) {
    composer.host.addController(this);
  }

  hostUpdated(): void {
    const { composer } = this;
    const { heldSend, tray } = composer;
    if (!heldSend) return;
    const isCanceled = heldSend !== tray || errorsIn(tray).some((error) => !this.#knownErrors.includes(error));
    if (!isCanceled && composer.isBusy) return;
    composer.heldSend = undefined;
    // Lit warns of a change that is made while it updates.
    queueMicrotask(() => (isCanceled ? composer.host.requestUpdate() : composer.send()));
  }

  takeUnchecked(): void {
    const { tray } = this.composer;
    const { session, accept, limits } = this.composer.getContext();
    const rules = { ...limits, accept: accept || (session?.fileTypes ?? '') };
    const notify = this.composer.notifier();
    const refuse = (error: AgentError): void => {
      tray.refusals.push(error);
      notify();
    };
    for (const file of tray.unchecked.splice(0)) {
      const refusal = refusalBeforeReading(file, rules);
      if (refusal) refuse(refusal.error);
      else {
        const upload: FileUpload = new FileUpload(file, rules, (error) => {
          this.#remove([upload], tray);
          refuse(error);
        });
        tray.files.push(upload);
        void upload.store(session, notify);
      }
    }
  }

  noteErrors(): void {
    this.#knownErrors = errorsIn(this.composer.tray);
  }

  clearSent(): void {
    const { tray } = this.composer;
    tray.refusals = [];
    this.#remove(tray.files.filter(({ stored }) => stored));
  }

  renderErrors(t: Translate): unknown {
    const { tray, host } = this.composer;
    const errors = errorsIn(tray);
    if (!errors.length) return nothing;
    const dismiss = (): void => {
      tray.refusals = [];
      this.composer.notifier()();
      host.focus();
    };
    return html`<div part="notice" role="alert">
      ${icon('alert')}<span>${errors.map((error) => errorText(t, error)).join('\n')}</span>
      ${tray.refusals.length ? iconButton(t('dismiss'), 'close', dismiss) : nothing}
    </div>`;
  }

  renderChips(t: Translate, plugin?: InputPlugin): unknown {
    const { tray, host } = this.composer;
    if (!tray.files.length) return nothing;
    adoptStyles(host, [chipStyles, trayStyles]);
    return html`<ul role="list" aria-label=${t('attachments')}>${repeat(
      tray.files,
      (pending) => pending,
      (pending) => this.#renderChip(pending, t, plugin?.renderFileButton(pending)),
    )}</ul>`;
  }

  #renderChip(pending: PendingFile, t: Translate, button: unknown): TemplateResult {
    const { composer } = this;
    const { file, error, preview, progress, isBusy } = pending;
    const { name } = file;
    const dropPreview = ({ target }: Event): unknown => ((target as HTMLElement).hidden = true);
    const retry = (): void => {
      composer.host.focus();
      void pending.store(composer.getContext().session, composer.notifier());
    };
    const remove = (): void => {
      composer.heldSend = undefined;
      this.#remove([pending]);
      composer.host.focus();
    };
    return html`<li part="attachment" class="chip" title=${name}>
      ${preview ? html`<img src=${preview} alt="" @error=${dropPreview} />` : nothing}${icon(error ? 'alert' : 'file')}
      ${fileName(name)}${button}
      ${error ? iconButton(t('retryFile', { name }), 'retry', retry) : nothing}
      ${iconButton(t('removeFile', { name }), 'close', remove)}
      ${isBusy ? html`<progress aria-label=${name} value=${progress ?? nothing}></progress>` : nothing}
    </li>`;
  }

  #remove(files: readonly PendingFile[], tray = this.composer.tray): void {
    tray.files = tray.files.filter((pending) => !files.includes(pending));
    for (const pending of files) pending.discard();
    this.composer.notifier()();
  }
}
