// What the versions that are not on show say about a request. Only they are a reason to fork a thread.
import { type JsonObject, type Message, type Part, partsIn, toText } from '../../toolkit/core.js';
import type { Branch } from '../../toolkit/history.js';
import type { AgentConnection } from '../../toolkit/protocols.js';
import { messagesIn } from './content.js';
import { checkpointIdOf, interruptsIn, tasksIn } from './server.js';

export type RunRequest = Parameters<AgentConnection['run']>[0];

export const messagesOf = ({
  messages,
  branches = [],
}: Pick<Branch, 'messages'> & { branches?: readonly Branch[] }): Message[] => [
  ...messages,
  ...branches.flatMap(messagesOf),
];

/** The interrupt or the breakpoint that a part asks about. */
function pauseOf(part: Part): string[] {
  const { review, breakpoint } = (part.type === 'tool' && part.approval?.wire) || {};
  return part.type === 'question' ? [part.id] : review || breakpoint ? [toText(review ?? breakpoint)] : [];
}

const idsOf = (messages: Message[]): string[] => [
  ...messages.map(({ id }) => id),
  ...partsIn(messages).flatMap(pauseOf),
];

/** Whether a checkpoint has one of these messages or pauses. */
export const holdsAny = (state: JsonObject, ids: Set<string>): boolean =>
  ids.has(checkpointIdOf(state)) ||
  [...messagesIn(state.values), ...interruptsIn(state)].some(({ id }) => ids.has(toText(id)));

/** The ids of what only other versions have. A prompt that is to be sent is among them, since it may have been before. */
export function setAside({ messages, branches }: RunRequest): Set<string> {
  const ids = new Set(idsOf(branches.flatMap(messagesOf)));
  for (const id of idsOf(messages)) ids.delete(id);
  const last = messages.at(-1);
  return last?.role === 'user' ? ids.add(last.id) : ids;
}

const attemptsAt = ({ messages, branches }: RunRequest): Message[][] =>
  branches
    .filter(({ kind, messageId }) => kind === 'answer' && messageId === messages.at(-1)?.id)
    .map(({ messages }) => messages);

/** Retry and Regenerate make the same request, so they are told apart by the attempt that was last put away. */
export function followsBrokenAttempt(request: RunRequest, head: JsonObject): boolean {
  const { messages } = request;
  if (messages.at(-1)?.role !== 'user') return true;
  const attempt = attemptsAt(request).at(-1);
  if (attempt) return attempt.at(-1)?.status !== 'completed' && attempt.every(({ role }) => role !== 'user');
  // An attempt that showed nothing is not kept. If the graph said nothing either, there is nothing to go on with.
  return messagesIn(head.values).at(-1)?.id !== messages.at(-1)?.id;
}

/** Whether to go on from `head`, where the thread's latest run, which was for this very prompt, has left it. */
export function canGoOn(request: RunRequest, head: JsonObject): boolean {
  const attempts = attemptsAt(request);
  // Retry leaves calls and questions on show. Only Regenerate puts a call, or a question that was open, away.
  const withCalls = attempts.flat().filter(({ parts }) => parts.some(({ type }) => type === 'tool'));
  const unanswered = partsIn(attempts.flat()).filter((part) => 'status' in part && part.status === 'canceled');
  const left = [...withCalls.map(({ id }) => id), ...unanswered.flatMap(pauseOf)];
  if (holdsAny(head, new Set(left))) return false;
  if (tasksIn(head).length) return true;
  // The run may have ended well after the page lost it.
  const last = messagesIn(head.values).at(-1)?.id;
  const wasShown = attempts.some(
    (attempt) => attempt.at(-1)?.status === 'completed' && attempt.some(({ id }) => id === last),
  );
  return !wasShown && followsBrokenAttempt(request, head);
}
