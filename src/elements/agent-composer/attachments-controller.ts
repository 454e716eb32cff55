import type { ReactiveController, ReactiveElement } from 'lit';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Tray } from '../../session/pending-files.js';
import type { AttachmentContext, LoadedTray } from './tray-host.js';

/** Takes a composer's files, and keeps them and a press of Send until the code that handles them has loaded. */
export class AttachmentsController implements ReactiveController {
  loaded?: LoadedTray;
  /** What the unchecked files wait for, if that could not be loaded. */
  failedLoad: unknown;
  /** The tray that a press of Send waits for. */
  heldSend?: Tray;

  constructor(
    readonly host: ReactiveElement,
    readonly getContext: () => AttachmentContext,
    readonly send: () => void,
  ) {
    host.addController(this);
  }

  get tray(): Tray {
    return this.getContext().viewState.pendingFiles.tray;
  }

  get isBusy(): boolean {
    const { files, unchecked } = this.tray;
    return unchecked.length > 0 || files.some((file) => file.isBusy);
  }

  hostUpdate(): void {
    const { files, refusals, unchecked } = this.tray;
    if (!(files.length || refusals.length || unchecked.length)) return;
    const loadable = lookup('services', 'fileTray');
    const service = prefetch(loadable);
    const missing = [loadable, ...(this.getContext().session?.fileChecks ?? [])].filter(
      (part) => !prefetch<object>(part),
    );
    this.failedLoad = missing.find(hasFailed);
    if (service) this.loaded ??= new service.FileTray(this);
    if (!missing.length) this.loaded?.takeUnchecked();
  }

  attach(files: Iterable<File>): void {
    this.tray.refusals = [];
    this.tray.unchecked.push(...files);
    this.hostUpdate();
    this.notifier()();
  }

  dropUnchecked(): void {
    this.heldSend = undefined;
    this.tray.unchecked = [];
    this.notifier()();
  }

  /** Says whether Send has to wait. If so, it sends when the files are ready. */
  holdSend(): boolean {
    this.heldSend = this.isBusy ? this.tray : undefined;
    this.loaded?.noteErrors();
    this.host.requestUpdate();
    return Boolean(this.heldSend);
  }

  /** An upload outlives its composer, so it notifies whichever composer shows this view state by then. */
  notifier(): () => void {
    const { viewState } = this.getContext();
    return () => {
      viewState.pendingFiles.revision++;
      viewState.notify();
      this.host.requestUpdate();
    };
  }
}
