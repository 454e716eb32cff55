import type { Answer } from '../core/events.js';
import { newId } from '../core/ids.js';
import { defined } from '../core/json.js';
import type { AgentRequest } from '../core/request.js';
import type { AgentStore } from '../core/store.js';
import { type Message, type QuestionPart, requestOf, type ToolPart } from '../core/transcript.js';

/** The calls and questions whose answers the server has not had. */
export function unsentParts(store: AgentStore): (ToolPart | QuestionPart)[] {
  return [...store.getParts('tool'), ...store.getParts('question')].filter((part) => requestOf(part)?.unsent);
}

function answerIn(part: ToolPart | QuestionPart): Answer {
  if (part.status === 'canceled') return { canceled: true };
  if (part.type === 'question') return { answer: part.answer ?? null };
  const { approved = false, edited, reason } = part.approval ?? {};
  return defined({ approved, input: edited ? part.input : undefined, reason });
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

/** What the store holds now, as a request. The host's part is added later, since that may take time. */
export function buildRequest(store: AgentStore, trigger: AgentRequest['trigger']): AgentRequest {
  const { id, history, turn, state } = store.getSnapshot();
  const sent = trigger === 'retry' ? upToLastCall(turn) : turn;
  return {
    threadId: id,
    runId: newId(),
    trigger,
    messages: history.concat(sent),
    retriedId: trigger === 'retry' && !sent.length ? turn[0]?.id : undefined,
    answers: unsentParts(store).map((part) => ({ id: requestOf(part)?.id ?? part.id, answer: answerIn(part) })),
    tools: [],
    state,
    context: [],
    body: {},
  };
}
