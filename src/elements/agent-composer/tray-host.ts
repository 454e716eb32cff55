import type { ReactiveElement } from 'lit';
import type { Limits } from '../../core/limits.js';
import type { PendingFile, Tray } from '../../session/pending-files.js';
import type { ViewState } from '../../session/view-state.js';
import type { Session } from '../../ui/element/session-context.js';
import type { Translate } from '../../ui/strings/strings.js';

/** What applies to the composer at one moment. */
export interface AttachmentContext {
  session?: Session;
  viewState: ViewState;
  accept: string;
  limits: Limits;
  t: Translate;
}

/** What the tray needs of its composer. */
export interface TrayHost {
  readonly host: ReactiveElement;
  readonly tray: Tray;
  readonly isBusy: boolean;
  heldSend?: Tray;
  getContext(): AttachmentContext;
  notifier(): () => void;
  send(): void;
}

/** The part of the composer that is needed only once a file is attached. */
export interface LoadedTray {
  /** Checks the files that were attached, and starts to read or upload them. */
  takeUnchecked(): void;
  /** Send was pressed. Any error from now on cancels it. */
  noteErrors(): void;
  /** Takes out the files that were sent. Those that failed stay. */
  clearSent(): void;
  renderErrors(t: Translate): unknown;
  renderChips(t: Translate, plugin?: { renderFileButton(file: PendingFile): unknown }): unknown;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    fileTray: { FileTray: new (composer: TrayHost) => LoadedTray };
  }
}
