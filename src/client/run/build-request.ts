import type { Answer } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { withoutUndefined } from '../../core/json/json.js';
import { isHeld, stateOfCall } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import {
  isFinished,
  type Message,
  type Part,
  partsIn,
  type QuestionPart,
  requestIdOf,
  requestOf,
  type ToolPart,
  UNRATED,
} from '../../core/transcript.js';
import { errorOf } from '../../protocols/shared/writing.js';

/** The calls and questions whose answers have not reached the server. */
export function unsentParts(store: AgentStore): (ToolPart | QuestionPart)[] {
  return [...store.getParts('tool'), ...store.getParts('question')].filter((part) => requestOf(part)?.unsent);
}

function answerIn(part: ToolPart | QuestionPart): Answer {
  if (part.status === 'canceled') return { canceled: true };
  if (part.type === 'question') return { answer: part.answer ?? null };
  if (stateOfCall(part) === 'answered') return { answer: part.output ?? null };
  const { edited, reason, option } = part.approval ?? {};
  return withoutUndefined({
    approved: isHeld(part),
    ...(edited && { input: part.input, inputText: part.inputText }),
    reason,
    option,
  });
}

/**
 * What a retry sends of its turn: all up to the last call, so that no call runs again. A model would take text after
 * that for a finished message, or a provider refuse it. So this is less than the `retry` event leaves in the store,
 * where questions, plans and artifacts stay too.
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

/** A part with its request as the server knows it. */
export function asSent<P extends Part>(part: P): P {
  const request = requestOf(part);
  if (part.type === 'tool' && request?.local) {
    // The server never asked for this approval, so it gets a denial as a failed call.
    const error = errorOf(part);
    return { ...part, approval: undefined, ...(error && { status: 'failed', error }) };
  }
  if (request?.wireId === undefined) return part;
  return part.type === 'tool'
    ? { ...part, approval: { ...request, id: request.wireId } }
    : { ...part, id: request.wireId };
}

function messageAsSent(message: Message): Message {
  const differs = message.rating || message.parts.some(requestOf);
  return differs ? { ...message, ...UNRATED, parts: message.parts.map(asSent) } : message;
}

/** A request that failed in one of these ways was not processed by the server. */
const NOT_DELIVERED = ['load_failed', 'network', 'http', 'html_reply', 'bad_request', 'no_agent', 'unknown_protocol'];

const wasDelivered = (error: Message['error']): boolean => !NOT_DELIVERED.includes(error?.code ?? '');

/** The messages after the last assistant message, and the results that the server lacks for that one's calls. */
export function unseenIn({ messages, trigger }: AgentRequest): AgentRequest['unseen'] {
  const wasAnswered = ({ role, parts, error }: Message): boolean =>
    role === 'assistant' && (parts.length > 0 || wasDelivered(error));
  const end = messages.findLastIndex(wasAnswered) + 1;
  const start = messages.slice(0, end).findLastIndex(({ role }) => role === 'user') + 1;
  const calls = messages.slice(start, end).flatMap(({ parts }) => parts.filter((part) => part.type === 'tool'));
  const nested = calls.flatMap(({ messages }) => partsIn(messages));
  const lacksResult = ({ unsent, approval, status }: ToolPart): boolean =>
    unsent || (!approval && (status === 'canceled' || !isFinished(status)));
  const unseen = {
    results: calls
      .filter(lacksResult)
      .concat(nested.filter((part): part is ToolPart => part.type === 'tool' && !!part.unsent)),
    messages: messages.slice(end).filter(({ parts }) => parts.length),
  };
  // A retry has to ask for something, so it repeats the last result.
  const isEmpty = !unseen.results.length && !unseen.messages.length;
  return trigger === 'retry' && isEmpty ? { results: calls.slice(-1), messages: [] } : unseen;
}

/** The assistant message that a retry replaces: that of the latest branch, unless the retry goes on from its calls. */
export function retriedIdIn(store: AgentStore): string | undefined {
  const { history, turn, branches } = store.getSnapshot();
  const earlier = branches.findLast(({ kind, messageId }) => kind === 'answer' && messageId === history.at(-1)?.id);
  return upToLastCall(turn).length ? undefined : (earlier?.messages ?? turn)[0]?.id;
}

/** What the store holds now, as a request. The host's part is added later, since that may take time. */
export function buildRequest(store: AgentStore, trigger: AgentRequest['trigger']): AgentRequest {
  const { id, history, turn, state } = store.getSnapshot();
  const sent = trigger === 'retry' ? upToLastCall(turn) : turn;
  const answered = unsentParts(store).map(asSent);
  return {
    threadId: id,
    runId: newId(),
    trigger,
    messages: history.concat(sent).map(messageAsSent),
    answers: answered.map((part) => ({ id: requestIdOf(part), answer: answerIn(part) })),
    answered,
    tools: [],
    state,
    context: [],
    body: {},
  };
}
