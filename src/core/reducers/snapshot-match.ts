// Finds what a snapshot's messages and calls stand for here, although servers change ids and reuse them.
import { type Conversation } from '../store/conversation.js';
import { sameJson } from '../json/json.js';
import { type CallEntry, isCall, isModelOutput, isText, type MessageRecord } from '../store/records.js';
import { textOf } from '../text-of.js';
import { isFinished, type Message, type Part, type ToolPart } from '../transcript.js';
import { addToList } from '../util/maps.js';

/** The calls of the agent whose snapshot it is. */
export const ownCalls = ({ thread }: Conversation): CallEntry[] =>
  thread.flatMap(({ entries }) => entries.filter(isCall));

const isReasoningOnly = (parts: { type: string }[]): boolean => parts.every(({ type }) => type === 'reasoning');

/** Whether a message could be this record under a new id. */
function couldBe(record: MessageRecord, message: Message): boolean {
  const mine = record.entries.filter(isModelOutput).map(({ part }) => part);
  const theirs = message.parts.filter(({ type }) => type !== 'data');
  if (record.head.role !== message.role || !mine.length || !theirs.length) return false;
  if (isReasoningOnly(mine) !== isReasoningOnly(theirs)) return false;
  if (!record.entries.some((entry) => isText(entry) && entry.open)) return true;
  // Text that is still arriving must not be overwritten by an unrelated message.
  const type = isReasoningOnly(mine) ? 'reasoning' : 'text';
  const [a, b] = [textOf(mine, type), textOf(theirs, type)];
  return a.startsWith(b) || b.startsWith(a);
}

/** By id first; then, in order, an unknown message takes the place of an omitted one of its kind. */
export function matchMessages(conversation: Conversation, messages: Message[]): Map<Message, MessageRecord> {
  const matches = new Map<Message, MessageRecord>();
  const taken = new Set<MessageRecord>();
  for (const message of messages) {
    const record = conversation.findMessage(message.id);
    if (!record || taken.has(record)) continue;
    matches.set(message, record);
    taken.add(record);
  }
  let next = 0;
  for (const message of messages) {
    let record = matches.get(message);
    for (let at = next; !record; at++) {
      const candidate = conversation.thread[at];
      if (!candidate || taken.has(candidate)) break;
      if (couldBe(candidate, message)) record = candidate;
      // An assistant message never replaces one that follows a later user message.
      else if (candidate.head.role === 'user') break;
    }
    if (!record) continue;
    matches.set(message, record);
    taken.add(record);
    next = record.index + 1;
  }
  return matches;
}

/** An approval does not pass to another tool with its call's id, nor to a new call after its own has finished. */
function mayInherit({ name, input, status }: ToolPart, { part, closed }: CallEntry): boolean {
  if (!part.approval) return true;
  return name === part.name && (!closed || isFinished(status) || part.approval.edited || sameJson(input, part.input));
}

/** By id within the same message, then by id anywhere, then by name and input. Each card is used once. */
export function matchCalls(
  conversation: Conversation,
  messages: Message[],
  owners: Map<Message, MessageRecord>,
): Map<Part, CallEntry> {
  const matches = new Map<Part, CallEntry>();
  const free = new Set(ownCalls(conversation));
  const traits: ((part: ToolPart, owner?: MessageRecord) => string)[] = [
    (part, owner) => `${owner?.key} ${part.id}`,
    (part) => part.id,
    (part) => JSON.stringify([part.name, part.input]),
  ];
  for (const traitOf of traits) {
    const queues = new Map<string, CallEntry[]>();
    for (const entry of [...free].reverse()) addToList(queues, traitOf(entry.part, entry.owner), entry);
    for (const message of messages) {
      for (const part of message.parts) {
        if (part.type !== 'tool' || matches.has(part)) continue;
        const queue = queues.get(traitOf(part, owners.get(message)));
        const entry = queue?.at(-1);
        if (!entry || !mayInherit(part, entry)) continue;
        queue?.pop();
        matches.set(part, entry);
        free.delete(entry);
      }
    }
  }
  return matches;
}
