// A conversation from a thread's state, for one that went on elsewhere.
import {
  AgentStore,
  asRecords,
  type JsonObject,
  type Message,
  type ToolPart,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { messagesIn } from './content.js';
import { decodeInterrupt } from './interrupts.js';
import { interruptsIn, type Thread } from './server.js';
import { readMessages } from './transcript.js';

const callsIn = (messages: Message[]): ToolPart[] =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool'));

/** What only this browser has stays: the messages that the graph has trimmed, what subagents said, tokens and ratings. */
function withCached(messages: Message[], cached: Message[]): Message[] {
  const known = new Map(callsIn(cached).map((call) => [call.id, call]));
  for (const call of callsIn(messages)) {
    const { messages: nested, status, approval } = known.get(call.id) ?? {};
    if (nested && call.status === status) call.messages = nested;
    if (status === 'denied' && call.status === 'failed') Object.assign(call, { status, approval });
  }
  const own = new Map(cached.map((message) => [message.id, message]));
  for (const message of messages) {
    const { usage, contextTokens, rating, ratingComment } = own.get(message.id) ?? {};
    Object.assign(message, withoutUndefined({ usage, contextTokens, rating, ratingComment }));
  }
  const start = cached.findIndex(({ id }) => id === messages[0]?.id);
  return [...cached.slice(0, Math.max(start, 0)), ...messages];
}

/** The messages of the graph that a task runs, which the thread's own values lack until that has ended. */
async function innerMessages(thread: Thread, { name, id }: JsonObject): Promise<Message[]> {
  const body = { limit: 1, checkpoint: { checkpoint_ns: `${toText(name)}:${toText(id)}` } };
  // A server refuses this for a task that has no graph.
  const [latest] = asRecords(await thread.request('/history', { body }).catch(() => undefined));
  const messages = readMessages(messagesIn(latest?.values), thread.link.limits.jsonDepth);
  return messages.filter(({ role }) => role === 'assistant');
}

export async function readThread(thread: Thread, state: JsonObject, cached: Message[]): Promise<Message[]> {
  const messages = withCached(readMessages(messagesIn(state.values), thread.link.limits.jsonDepth), cached);
  if (!interruptsIn(state).length) return messages;
  const calls = callsIn(messages.slice(-1));
  const asked = [];
  for (const task of asRecords(state.tasks)) {
    const interrupts = asRecords(task.interrupts);
    if (!interrupts.length) continue;
    const inner = await innerMessages(thread, task);
    // An agent has a task for each call, in their order.
    const [kind, index] = Array.isArray(task.path) ? task.path : [];
    const call = inner.length && kind === '__pregel_push' ? calls[Number(index)] : undefined;
    if (call) call.messages = inner;
    else messages.push(...inner.filter(({ id }) => !messages.some((message) => message.id === id)));
    const within = call && [call.id];
    asked.push(...interrupts.flatMap(decodeInterrupt).map((event) => ({ ...event, within })));
  }
  // The store knows which call a review is about.
  const store = new AgentStore();
  store.apply({ type: 'restore', transcript: { version: 1, id: thread.id, messages, state: {} } });
  store.apply({ type: 'run-start' });
  for (const event of asked) store.apply(event);
  store.apply({ type: 'run-end', status: 'completed' });
  return store.getTranscript().messages;
}
