// What the stream asks of the feature that draws a host's additions to an answer.
import type { LitElement } from 'lit';
import type { AgentStore } from '../../core/store/store.js';
import type { Message } from '../../core/transcript.js';
import type { MessageState, ViewState } from '../../session/view-state.js';
import type { MarkdownContext } from '../element/markdown-context.js';
import type { DataRenderers, FollowUps, MessageRenderers, Session } from '../element/session-context.js';

export interface AnswerSettings {
  messageRenderers?: MessageRenderers;
  followUps?: FollowUps;
  showsUsage: boolean;
  /** The store, unless the messages on show are the host's. */
  ownStore?: AgentStore;
}

/** The row of an answer's first message, for its avatar, or else of its last. */
export interface AnswerRow extends AnswerSettings {
  message: Message;
  row: Element;
  host: LitElement;
  session?: Session;
  viewState: ViewState;
  markdown: MarkdownContext;
  actions: { answerOf(last: Message): readonly Message[] };
  dataRenderers?: DataRenderers;
  isLast: boolean;
  /** Absent where the stream offers no thumbs. */
  feedback?: Feedback;
}

export interface Feedback extends Pick<MessageState, 'rating' | 'ratingComment' | 'isCommenting'> {
  /** `null` takes the rating back. Without a comment, the field for one opens. */
  rate(rating: Message['rating'] | null, comment?: string): void;
  showField(isCommenting: boolean): void;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    answerExtras: Record<keyof MessageRenderers, (row: AnswerRow) => unknown>;
  }
}
