// What a run is started with. The server has the conversation, so this is only what it lacks.
import {
  asRecord,
  asRecords,
  Failure,
  type Json,
  type JsonObject,
  type Message,
  ownError,
  partsIn,
  sameJson,
  type ToolPart,
  toText,
} from '../../toolkit/core.js';
import { type AgentConnection, type AgentRequest, resultTextOf } from '../../toolkit/protocols.js';
import { checkpointAfter, checkpointBefore, inputOf } from './checkpoint.js';
import { callsOf, humanMessage, kindOf, messagesIn, sharedIn, textIn } from './content.js';
import { responsesIn } from './interrupts.js';
import { checkpointIdOf, interruptsIn, type Thread } from './server.js';

export type RunRequest = Parameters<AgentConnection['run']>[0];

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

function toolMessage(call: ToolPart): JsonObject {
  const status = call.status === 'completed' ? 'success' : 'error';
  return { type: 'tool', tool_call_id: call.id, name: call.name, content: resultTextOf(call), status };
}

function writeMessage(message: Message): JsonObject[] {
  const { id, role, parts, agent } = message;
  if (role === 'user') return [humanMessage(message)];
  const calls = parts.filter((part) => part.type === 'tool').filter(({ name }) => name);
  const content = textIn(parts);
  if (role === 'system') return [{ type: role, id, content }];
  if (!content && !calls.length) return [];
  const toolCalls = calls.map(({ id, name, input = {} }) => ({ type: 'tool_call', id, name, args: input }));
  return [{ type: 'ai', id, content, tool_calls: toolCalls, ...(agent && { name: agent }) }, ...calls.map(toolMessage)];
}

/** Providers refuse a call that has no result, so each that was left open gets the outcome that its card shows. */
function missingResults(stored: JsonObject[], { messages }: AgentRequest): JsonObject[] {
  const at = stored.findLastIndex((message) => kindOf(message) !== 'tool');
  const answered = new Set(stored.slice(at + 1).map(({ tool_call_id: id }) => id));
  const cards = partsIn(messages).filter((part) => part.type === 'tool');
  return callsOf(stored[at] ?? {})
    .filter(({ id }) => !answered.has(id))
    .map((call) => toolMessage(cards.findLast(({ id }) => id === call.id) ?? call));
}

/** A reducer would add a value that is sent back to itself, so only what the page has changed is sent. */
function changedState({ state }: AgentRequest, known: (Json | undefined)[]): JsonObject {
  const isNew = ([key, value]: [string, Json?]): boolean =>
    !known.some((values) => sameJson(asRecord(values)[key], value));
  return Object.fromEntries(Object.entries(sharedIn(state)).filter(isNew));
}

function lastShared(stored: JsonObject[], { messages }: AgentRequest): string | undefined {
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

function planAnswer(request: AgentRequest, responses: Map<string, Json>, head: JsonObject, update: JsonObject): Plan {
  const open = new Set(interruptsIn(head).map(({ id }) => id));
  const given = [...responses].filter(([id]) => open.has(id));
  // With this status the client closes the cards, and does not offer them again.
  if (!given.length) throw new Failure({ ...ownError('approval_expired'), httpStatus: 410 });
  const command = { resume: Object.fromEntries(given), ...(Object.keys(update).length > 0 && { update }) };
  return { input: null, command, after: lastShared(messagesIn(head.values), request) };
}

/**
 * Ends the step that a run stopped in, and keeps the results that it had. While an interrupt is open, the server would
 * take any input for the answer to it.
 */
const closeStep = (thread: Thread, signal: AbortSignal): Promise<unknown> =>
  thread.request('/state', { body: { values: null, as_node: '__end__' }, signal });

/** `given` is the state that the page last had from the server. */
export async function planRun(
  request: RunRequest,
  thread: Thread,
  given: Json | undefined,
  signal: AbortSignal,
): Promise<Plan> {
  let head = await thread.state(signal);
  const responses = responsesIn(request);
  if (request.trigger === 'answer' && responses.size)
    return planAnswer(request, responses, head, changedState(request, [head.values, given]));

  // A run that this page left behind would go on writing to the thread.
  if (asRecords(head.tasks).length && (await thread.cancelRuns())) head = await thread.state(signal);
  const { messages } = request;
  const hasPrompt = messages.at(-1)?.role === 'user';
  const earlier = hasPrompt ? messages.slice(0, -1) : messages;
  const { base, shared = earlier.length } = await (earlier.length
    ? checkpointAfter(earlier, head, thread, signal)
    : checkpointBefore(versionsOfFirst(request), head, thread, signal));
  const isFork = checkpointIdOf(base) !== checkpointIdOf(head);
  const stored = messagesIn(base.values);
  // A conversation that was imported, or whose thread has gone, is sent whole.
  const isUnknown = !checkpointIdOf(head);
  const prompts = messages.slice(stored.length ? shared : earlier.length).filter(({ role }) => role === 'user');
  const news = [...missingResults(stored, request), ...(isUnknown ? messages : prompts).flatMap(writeMessage)];
  const checkpoint = isFork ? checkpointIdOf(base) : undefined;
  const after = toText(news.findLast(({ id }) => id)?.id) || lastShared(stored, request);
  if (!news.length) return { input: null, checkpoint, after };
  if (isFork ? interruptsIn(head).length : asRecords(head.tasks).length) await closeStep(thread, signal);

  // A turn that is run again gets the state that it was first sent with.
  const first = isFork ? sharedIn(inputOf(base)) : {};
  const changed = changedState(request, isUnknown ? [] : [head.values, base.values, given]);
  return { input: { ...first, ...changed, messages: news }, checkpoint, after };
}
