// What a run is started with. The server has the conversation, so this is only what it lacks.
import { asRecord, type Json, type JsonObject, sameJson, toText } from '../../toolkit/core.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import { checkpointAfter, checkpointBefore, inputOf, isOnServer } from './checkpoint.js';
import { messagesIn, sharedIn } from './content.js';
import { checkpointIdOf, interruptsIn, tasksIn, type Thread } from './server.js';
import { type RunRequest, setAside } from './versions.js';
import { missingResults, writeMessage } from './writing.js';

export interface Plan {
  /** With `null`, the graph goes on from its checkpoint. */
  input: JsonObject | null;
  /** In place of an input: the answers to interrupts by their ids, and the changes to the state. */
  command?: { resume: JsonObject; update?: JsonObject };
  /** The checkpoint to fork from. */
  checkpoint?: string;
  /** The id of the last message that both sides have. The response is what follows it. */
  after?: string;
}

/** A reducer would add a value that is sent back to itself, so only what the page has changed is sent. */
export function changedState({ state }: AgentRequest, known: (Json | undefined)[]): JsonObject {
  const isNew = ([key, value]: [string, Json?]): boolean =>
    !known.some((values) => sameJson(asRecord(values)[key], value));
  return Object.fromEntries(Object.entries(sharedIn(state)).filter(isNew));
}

export function lastShared(stored: JsonObject[], { messages }: AgentRequest): string | undefined {
  const ids = new Set(stored.map(({ id }) => id));
  return messages.findLast(({ id }) => ids.has(id))?.id;
}

/** The ids under which the server may have had the first message already. */
function versionsOfFirst({ messages: [first], branches, trigger }: RunRequest): string[] {
  const others = branches.filter(({ messageId, kind }) => kind === 'question' && messageId === first?.id);
  return [trigger === 'retry' ? first : undefined, ...others.map(({ messages }) => messages[0])].flatMap(
    (message) => message?.id ?? [],
  );
}

/**
 * Ends the step that a run stopped in, and keeps the results that it had. While an interrupt is open, the server would
 * take any input for the answer to it.
 */
export const closeStep = (thread: Thread, signal: AbortSignal): Promise<unknown> =>
  thread.request('/state', { body: { values: null, as_node: '__end__' }, signal });

/** Sends what the server lacks of the version on show. */
export async function planTurn(
  request: RunRequest,
  head: JsonObject,
  thread: Thread,
  given: Json | undefined,
  signal: AbortSignal,
): Promise<Plan> {
  const { messages } = request;
  const hasPrompt = messages.at(-1)?.role === 'user';
  const earlier = hasPrompt ? messages.slice(0, -1) : messages;
  const { base, shared = earlier.length } = await (earlier.length
    ? checkpointAfter(earlier, setAside(request), head, thread, signal)
    : checkpointBefore(versionsOfFirst(request), head, thread, signal));
  const isFork = checkpointIdOf(base) !== checkpointIdOf(head);
  const stored = messagesIn(base.values);
  // A conversation that was imported, or whose thread has gone, is sent whole.
  const isUnknown = !checkpointIdOf(head);
  // A prompt that has an answer did arrive, even if the thread has been forked elsewhere since.
  const answered = earlier.findLastIndex((message) => message.role === 'assistant' && isOnServer(message)) + 1;
  const prompts = messages
    .slice(stored.length ? Math.max(shared, answered) : earlier.length)
    .filter(({ role }) => role === 'user');
  const news = [...missingResults(stored, request), ...(isUnknown ? messages : prompts).flatMap(writeMessage)];
  const checkpoint = isFork ? checkpointIdOf(base) : undefined;
  const after = toText(news.findLast(({ id }) => id)?.id) || lastShared(stored, request);
  if (!news.length) return { input: null, checkpoint, after };
  if (isFork ? interruptsIn(head).length : tasksIn(head).length) await closeStep(thread, signal);

  // A turn that is run again gets the state that it was first sent with.
  const first = isFork ? sharedIn(inputOf(base)) : {};
  const changed = changedState(request, isUnknown ? [] : [head.values, base.values, given]);
  return { input: { ...first, ...changed, messages: news }, checkpoint, after };
}
