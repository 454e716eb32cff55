import type { AgentStore } from '../../core/store/store.js';
import type { Loadable } from '../../core/registry/loadable.js';
import type { DataPart, Message, Part, ToolPart } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';
import type { MarkdownContext } from '../element/markdown-context.js';
import type { Translate } from '../strings/strings.js';
import type { A2uiComponent } from './a2ui-component.js';
import type { ViewPlace } from './draw-view.js';
import type { View, ViewContext } from './view.js';

/** What the view of a part gets. */
export interface PartContext extends ViewContext {
  /** The element that draws the view. Fire events on it. */
  host: HTMLElement;
  store?: AgentStore;
  /** What the reader has opened, typed or chosen. */
  viewState: ViewState;
  /** Names the part in the view state. */
  key: string;
  /** The settings for Markdown and images, and the limits. */
  markdown: MarkdownContext;
}

/** Where the view of a part is drawn. */
export type PartPlace = ViewPlace & Omit<PartContext, keyof ViewContext>;

/** Draws every part of one type. `isLive` says that a run is working on the part's turn. */
export interface PartView<P extends Part> extends View<P, PartContext & { isLive: boolean }> {
  /** Says that a part has nothing to show, so that it takes no room and does not separate the calls around it. */
  isEmpty?(part: P, store: AgentStore | undefined): boolean;
}

/** What a card shows in place of plain input and output. */
export interface ToolDetails extends View<ToolPart, PartContext> {
  /** The label of a field of the input, which an approval uses too. */
  labelOf?(field: string, t: Translate): string | undefined;
}

/** What a card shows of one call whose input a feature can read. */
export interface CallLook {
  details?: Loadable<ToolDetails>;
  /** In the row: in place of the main argument, and before the state. */
  summary?: string;
  outcome?: unknown;
  /** Whether the card is open until the reader chooses. */
  isOpen?: boolean;
  /** The call's view stands in the thread without a card, unless the card has something to ask or report. */
  standalone?: boolean;
  /** The call has completed, but its work failed, as a command that exits with an error has. */
  hasFailed?: boolean;
  /** The details show the call's error. */
  showsError?: boolean;
  /** The whole input, for an approval. */
  renderInput?(context: PartContext): unknown;
}

/**
 * A view is part of the answer: its card starts open, is never folded away, and shows it beside an approval.
 * With `details`, the card stays an ordinary one and loads them when it is opened. `startsOpen` opens it until the
 * user has decided on the call. With `standalone`, the view stands in the thread without a card.
 */
export type ToolView =
  | (View<ToolPart, PartContext> & Pick<CallLook, 'standalone'>)
  | { details: Loadable<ToolDetails>; startsOpen?: boolean };

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By the tool's name. */
    toolViews: Record<string, ToolView>;
    /** By the data part's name. */
    dataViews: Record<string, View<DataPart, PartContext>>;
    /** By the component's name. */
    a2uiComponents: Record<string, View<A2uiComponent>>;
    /** By the part's type. */
    partViews: { [T in Part['type']]: PartView<Part & { type: T }> };
    /** Each is drawn in the row under a user message or a finished answer. */
    messageActions: Record<string, View<Message>>;
  }
}
