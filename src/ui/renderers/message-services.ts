// What the stream and the card ask of features that they do not import.
import type { CSSResultGroup, LitElement } from 'lit';
import type { Snapshot } from '../../core/store/store.js';
import type { DataPart, Message, Part, ToolPart } from '../../core/transcript.js';
import type { Translate } from '../strings/strings.js';
import type { PartContext, ToolDetails } from './message-views.js';
import type { View } from './view.js';

export interface ShownApproval extends Pick<ToolDetails, 'labelOf'> {
  call: ToolPart;
  isExpired: boolean;
  isAnswered: boolean;
  /** Stops allowing the call's tool always. */
  revoke(): void;
}

type SearchedMessages = Pick<Snapshot, 'history' | 'turn' | 'running'> & { hasEarlier?: boolean };

/** The thread that a search works on. */
export interface SearchTarget {
  readonly host: LitElement;
  readonly thread: SearchedMessages;
  /** The messages that are drawn now. */
  readonly rows: readonly { index: number; element: HTMLElement }[];
  /** The index of the first message in view. */
  readonly topIndex: number;
  /** Loads the earlier pages. */
  loadAll(): Promise<unknown>;
  /** Draws a message with one of its parts open, and gives its row. */
  openPart(index: number, message: Message, part: Part): HTMLElement;
  bringIntoView(box: Element | Range): void;
}

export interface ThreadSearch {
  readonly isOpen: boolean;
  /** `query` is what the reader has typed already. */
  open(query?: string): void;
  render(thread: SearchedMessages, t: Translate): unknown;
  /** Marks the matches again, since other rows may be drawn now. */
  paint(): unknown;
  dispose(): void;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    /** The approval of a call that waits, or else the line that says that its tool is always allowed. */
    approval: View<ShownApproval, PartContext> & {
      /** Drops what the user had typed for a call that is over. */
      forget(call: ToolPart, context: Pick<PartContext, 'viewState' | 'key'>): void;
    };
    /** What shows once a card or a data part is opened. */
    details: { call: View<ToolPart, PartContext>; error: View<string, PartContext>; data: View<DataPart, PartContext> };
    /** The list under an answer. `parts` are its source parts and finished searches. */
    sources: View<{ parts: readonly Part[]; openAll?: () => void }, PartContext> & {
      /** Draws a marker such as `[1]`. */
      renderCitation(marker: string, parts: readonly Part[], t: Translate): unknown;
    };
    search: { styles: CSSResultGroup; create(target: SearchTarget): ThreadSearch };
  }
}
