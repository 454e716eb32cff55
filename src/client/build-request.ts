import type { Answer } from '../core/events.js';
import { newId } from '../core/ids.js';
import { defined } from '../core/json.js';
import type { AgentRequest } from '../core/request.js';
import type { AgentStore } from '../core/store.js';
import {
  isFinished,
  type Message,
  type Part,
  type QuestionPart,
  requestOf,
  type ToolPart,
} from '../core/transcript.js';
import { errorOf } from '../protocols/shared/writing.js';
import { withEditNotes } from './edit-notes.js';

/** The calls and questions whose answers the server has not had. */
export function unsentParts(store: AgentStore): (ToolPart | QuestionPart)[] {
  return [...store.getParts('tool'), ...store.getParts('question')].filter((part) => requestOf(part)?.unsent);
}

function answerIn(part: ToolPart | QuestionPart): Answer {
  if (part.status === 'canceled') return { canceled: true };
  if (part.type === 'question') return { answer: part.answer ?? null };
  const { approved = false, edited, reason } = part.approval ?? {};
  return defined({ approved, ...(edited && { input: part.input, inputText: part.inputText }), reason });
}

/**
 * A turn up to its last call, so that no call runs again. Text after that is left out: a model would take it
 * for a finished answer, or a provider refuse it.
 */
function upToLastCall(turn: readonly Message[]): Message[] {
  const isCall = ({ type }: { type: string }): boolean => type === 'tool';
  const kept = turn.slice(0, turn.findLastIndex(({ parts }) => parts.some(isCall)) + 1);
  const last = kept.pop();
  if (!last) return [];
  const end = last.parts.findLastIndex(isCall) + 1;
  return [
    ...kept,
    { ...last, parts: last.parts.slice(0, end), hidden: last.hidden?.filter(({ index }) => index < end) },
  ];
}

/** The server never asked for a page tool's approval, so it hears of a refusal as it would of any failure. */
function withoutLocalApprovals(message: Message): Message {
  const isLocal = (part: Part): part is ToolPart => part.type === 'tool' && Boolean(part.approval?.local);
  const plain = (call: ToolPart): ToolPart => {
    const error = errorOf(call);
    return { ...call, approval: undefined, ...(error && { status: 'failed', error }) };
  };
  if (!message.parts.some(isLocal)) return message;
  return { ...message, parts: message.parts.map((part) => (isLocal(part) ? plain(part) : part)) };
}

/** A request that failed in one of these ways was not taken in by the server. */
const NOT_DELIVERED = ['network', 'http', 'html_reply', 'bad_request', 'no_agent', 'unknown_protocol'];

/** What came after the server last answered, and the outcomes that it lacks of the calls in that answer. */
export function unseenIn({ messages, trigger }: AgentRequest): AgentRequest['unseen'] {
  const wasAnswered = ({ role, parts, error }: Message): boolean =>
    role === 'assistant' && (parts.length > 0 || !NOT_DELIVERED.includes(error?.code ?? ''));
  const end = messages.findLastIndex(wasAnswered) + 1;
  const start = messages.slice(0, end).findLastIndex(({ role }) => role === 'user') + 1;
  const calls = messages.slice(start, end).flatMap(({ parts }) => parts.filter((part) => part.type === 'tool'));
  const isOwed = ({ unsent, approval, status }: ToolPart): boolean =>
    unsent || (!approval && (status === 'canceled' || !isFinished(status)));
  const unseen = { results: calls.filter(isOwed), messages: messages.slice(end).filter(({ parts }) => parts.length) };
  // A retry has to ask for something, so it repeats the last thing that was said.
  const isEmpty = !unseen.results.length && !unseen.messages.length;
  return trigger === 'retry' && isEmpty ? { results: calls.slice(-1), messages: [] } : unseen;
}

/** What the store holds now, as a request. The host's part is added later, since that may take time. */
export function buildRequest(store: AgentStore, trigger: AgentRequest['trigger']): AgentRequest {
  const { id, history, turn, state } = store.getSnapshot();
  const sent = trigger === 'retry' ? upToLastCall(turn) : turn;
  return {
    threadId: id,
    runId: newId(),
    trigger,
    messages: withEditNotes(history.concat(sent)).map(withoutLocalApprovals),
    retriedId: trigger === 'retry' && !sent.length ? turn[0]?.id : undefined,
    answers: unsentParts(store).map((part) => ({ id: requestOf(part)?.id ?? part.id, answer: answerIn(part) })),
    tools: [],
    state,
    context: [],
    body: {},
  };
}
