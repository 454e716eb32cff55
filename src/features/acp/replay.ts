// The history that `session/load` replays, as messages.
import {
  type AgentEvent,
  AgentStore,
  asRecord,
  type JsonObject,
  type Message,
  newId,
  type Part,
  partsIn,
  toText,
} from '../../toolkit/core.js';
import { fileOf, textOf } from './content.js';
import { Reply } from './reply.js';

interface Exchange {
  messageId: string;
  parts: Part[];
  updates: JsonObject[];
}

const CONTENT = /^(agent_|tool_call|plan$)/;

function exchangesIn(updates: JsonObject[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const update of updates) {
    const isUser = update.sessionUpdate === 'user_message_chunk';
    if (!isUser && !CONTENT.test(toText(update.sessionUpdate))) continue;
    const messageId = toText(update.messageId);
    let last = exchanges.at(-1);
    if (!last || (isUser && (last.updates.length || last.messageId !== messageId)))
      exchanges.push((last = { messageId, parts: [], updates: [] }));
    const block = asRecord(update.content);
    const [text, file, before] = [textOf(block), fileOf(block), last.parts.at(-1)];
    if (!isUser) last.updates.push(update);
    else if (file) last.parts.push(file);
    else if (before?.type === 'text') before.text += text;
    else last.parts.push({ type: 'text', text });
  }
  return exchanges;
}

/** A replay has no times, so all of it gets `time`. */
export function readReplay(updates: JsonObject[], session: JsonObject, time: number): Message[] {
  const store = new AgentStore({ now: () => time });
  for (const { parts, updates: answer } of exchangesIn(updates)) {
    const reply = new Reply();
    const user: AgentEvent = { type: 'message', message: { id: newId(), role: 'user', status: 'completed', parts } };
    const events: AgentEvent[] = [
      ...(parts.length ? [user] : []),
      { type: 'run-start' },
      { type: 'message-start', wire: { acp: session } },
      ...answer.flatMap((update) => [...reply.update(update)]),
      { type: 'run-end', status: 'completed' },
    ];
    for (const event of events) store.apply(event);
  }
  const { messages } = store.getTranscript();
  // A call that was denied or stopped may have no outcome, and none will come.
  for (const part of partsIn(messages)) if (part.type === 'tool' && part.status === 'pending') part.status = 'canceled';
  return messages;
}
