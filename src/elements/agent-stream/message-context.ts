import type { LitElement } from 'lit';
import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import type { FilePart, Message, Part } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import type { DataRenderers, Session, ToolRenderers } from '../../ui/element/session-context.js';
import type { AnswerSettings } from '../../ui/renderers/answer-extras.js';
import type { VirtualListOptions } from '../../ui/virtual-list/virtual-list.js';

/** What every message's view shares. When it changes, all are drawn again. */
export interface StreamContext extends AnswerSettings {
  host: LitElement;
  session?: Session;
  /** The registry's revision, so that a view that is registered or loaded later reaches every row. */
  revision: number;
  store?: AgentStore;
  viewState: ViewState;
  markdown: MarkdownContext;
  renderers?: ToolRenderers;
  dataRenderers?: DataRenderers;
  actions: StreamActions;
  /** The names of the message actions on offer, in one string so that it can be compared. */
  offered: string;
}

export interface StreamActions {
  /** These two say whether the page let them go ahead. */
  edit(userMessage: Message, text: string, files?: readonly FilePart[]): boolean;
  regenerate(answer: Message): boolean;
  /** `by` is the direction of the step. */
  selectVersion(message: Message, position: number, by: number): void;
  /** Whether the user approved a call after this user message. */
  hasApprovedAfter(userMessage: Message): boolean;
  respond(part: Part, answer: Answer): void;
  retry(): void;
  clearError(): void;
  scrollToLatest(): void;
  /** Absent where there is no sidebar to open. */
  openSources?: () => void;
  /** The messages of the whole answer that ends with this one. */
  answerOf(last: Message): readonly Message[];
}

/** What a message's row needs to know of the others. When this or the message changes, only that row is redrawn. */
export interface RowInfo {
  /** The part with the cursor, if it is in this message. */
  streamingPart?: Part;
  /** The name of the agent that takes over with this message. */
  speaker?: string;
  /** A run is working on this message's turn. */
  isLive: boolean;
  /** It is the first message of an answer. */
  startsAnswer: boolean;
  /** It is the last message of a finished answer that has text. */
  endsAnswer: boolean;
  /** It is the last message before the next user message, and no run is working on it. */
  endsExchange: boolean;
  /** The user message that it is or answers. */
  userMessage?: Message;
  /** Which version of that message or of its answer is on show, from 0, and of how many. */
  version: number;
  versionCount: number;
  canRetry: boolean;
  /** It is the thread's last message, and no run is live. */
  isLast: boolean;
  /** Its whole answer has nothing to show. */
  isBlank: boolean;
  /** The parts of its whole answer that a later one stands for, so that a document has one card. */
  replaced: readonly Part[];
  /** The parts of its whole answer that hold sources, and whether they are listed under this message. */
  sourceParts: readonly Part[];
  listsSources: boolean;
  /** The error that is on show as an alert, under the last message. */
  alert?: AgentError;
}

export type ListOptions = Pick<VirtualListOptions, 'isAtEnd' | 'onArranged' | 'onScroll'>;

declare module '../../core/registry/registry.js' {
  interface Services {
    /** Draws the parts of a message that has many calls. */
    longRun: { render(message: Message, context: MessageContext): unknown };
  }
}

export interface MessageContext extends StreamContext, RowInfo {
  row: Element;
  /** What ties a list inside the row to the thread's scrolling. */
  listOptions: ListOptions;
  redraw(): void;
  /** Draws a subagent's message. */
  renderNested(message: Message, context: MessageContext): unknown;
}
