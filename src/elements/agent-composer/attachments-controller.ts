import { nothing, type ReactiveController, type ReactiveElement } from 'lit';
import { describeThrown, ownError } from '../../core/errors.js';
import type { Attachment } from '../../core/files/attachments.js';
import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { loadService } from '../../session/load-service.js';
import type { PendingFile, Tray } from '../../session/pending-files.js';
import type { ViewState } from '../../session/view-state.js';
import type { Session } from '../../ui/element/session-context.js';
import type { Translate } from '../../ui/strings/strings.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';

/** What applies to the composer at one moment. */
export interface AttachmentContext {
  session?: Session;
  viewState: ViewState;
  accept: string;
  maxSize: number;
}

const errorsIn = ({ files, refusals }: Tray): unknown[] => [...refusals, ...files.flatMap(({ error }) => error ?? [])];
const isBusy = ({ files, unchecked }: Tray): boolean => unchecked.length > 0 || files.some((file) => file.isBusy);

/** The files of a composer's draft, and a press of Send that has to wait for them. */
export class AttachmentsController implements ReactiveController {
  /** The tray that a press of Send waits for, and its errors at that press. Any new error cancels the send. */
  #pendingSend?: { tray: Tray; knownErrors: unknown[] };

  constructor(
    private readonly host: ReactiveElement,
    private readonly getContext: () => AttachmentContext,
    private readonly send: () => void,
  ) {
    host.addController(this);
  }

  get tray(): Tray {
    return this.getContext().viewState.pendingFiles.tray;
  }

  get hasFiles(): boolean {
    return isBusy(this.tray) || this.ready.length > 0;
  }

  get ready(): Attachment[] {
    return this.tray.files.flatMap(({ stored }) => stored ?? []);
  }

  get isSendPending(): boolean {
    return Boolean(this.#pendingSend);
  }

  hostUpdated(): void {
    if (!this.#pendingSend) return;
    const { tray, knownErrors } = this.#pendingSend;
    const isCanceled = tray !== this.tray || errorsIn(tray).some((error) => !knownErrors.includes(error));
    if (!isCanceled && isBusy(tray)) return;
    this.#pendingSend = undefined;
    // Lit warns of a change that is made while it updates.
    queueMicrotask(() => (isCanceled ? this.host.requestUpdate() : this.send()));
  }

  async attach(files: File[]): Promise<void> {
    const { tray } = this;
    const { session, accept, maxSize } = this.getContext();
    const notify = this.#notifier();
    const loadingChecks = session?.loadFileChecks?.();
    let fileTray = peek(lookup('services', 'fileTray'));
    tray.refusals = [];
    if (!fileTray || loadingChecks) {
      let detail = '';
      tray.unchecked.push(...files);
      notify();
      [fileTray] = await Promise.all([loadService('fileTray'), loadingChecks]).catch((thrown) => {
        detail = describeThrown(thrown);
        return [undefined];
      });
      // The history may have been cleared meanwhile.
      files = files.filter((file) => tray.unchecked.includes(file));
      tray.unchecked = tray.unchecked.filter((file) => !files.includes(file));
      if (!fileTray) tray.refusals.push(...files.map(({ name }) => ownError('file_failed', { name, detail })));
    }
    for (const file of files)
      void fileTray?.add(tray, file, accept || (session?.fileTypes ?? ''), maxSize)?.store(session, notify);
    notify();
  }

  /** Says whether Send has to wait. If so, it sends when the files are ready. */
  holdSend(): boolean {
    const { tray } = this;
    this.#pendingSend = isBusy(tray) ? { tray, knownErrors: errorsIn(tray) } : undefined;
    this.host.requestUpdate();
    return this.isSendPending;
  }

  /** Takes out the files that were sent. Those that failed stay. */
  clearSent(): void {
    this.tray.refusals = [];
    this.#remove(this.tray.files.filter(({ stored }) => stored));
  }

  dismissRefusals(): void {
    this.tray.refusals = [];
    this.#notifier()();
  }

  renderChips(t: Translate): unknown {
    const { host, tray } = this;
    const fileTray = tray.files.length > 0 && peek(lookup('services', 'fileTray'));
    if (!fileTray) return nothing;
    adoptStyles(host.shadowRoot, fileTray.styles);
    return fileTray.renderChips(tray, t, {
      retry: (pending) => {
        host.focus();
        void pending.store(this.getContext().session, this.#notifier());
      },
      remove: (pending) => {
        this.#pendingSend = undefined;
        this.#remove([pending]);
        host.focus();
      },
    });
  }

  #remove(files: readonly PendingFile[]): void {
    this.tray.files = this.tray.files.filter((pending) => !files.includes(pending));
    for (const pending of files) pending.discard();
    this.#notifier()();
  }

  /** An upload outlives its composer, so it notifies whichever composer shows this view state by then. */
  #notifier(): () => void {
    const { viewState } = this.getContext();
    return () => {
      viewState.pendingFiles.revision++;
      viewState.notify();
      this.host.requestUpdate();
    };
  }
}
