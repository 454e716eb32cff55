import { type Conversation, mergeWire } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { sameJson } from '../json/json.js';
import { type CallEntry, type Entry, is, isCall, type MessageRecord } from '../store/records.js';
import { textOf } from '../text-of.js';
import { type Branch, isFinished, type Message, type Part, type TextPart, type ToolPart } from '../transcript.js';
import { addData } from './data.js';
import { reviseData } from './data-update.js';
import { mapCall } from './mapped-call.js';
import { matchCalls, matchMessages, ownCalls } from './snapshot-match.js';
import { holderOf, reasoningBefore, releaseHeldText, splitThinkBlock } from './think-tags.js';
import { settleCall } from './tool-outcome.js';

interface Merge {
  conversation: Conversation;
  calls: Map<Part, CallEntry>;
  claimedCalls: Set<Entry>;
  /** The types of part that the snapshot has any of. It replaces reasoning, data and files only if it has some. */
  carried: Set<string>;
}

function remove({ conversation }: Merge, record: MessageRecord, unwanted: (entry: Entry) => unknown): void {
  const kept = record.entries.filter((entry) => !unwanted(entry));
  if (kept.length < record.entries.length) conversation.updateMessage(record);
  record.entries = kept;
}

function mergeText(merge: Merge, record: MessageRecord, parts: Part[], type: TextPart['type']): void {
  const { conversation } = merge;
  const mine = record.entries.filter((entry) => is(entry, type));
  const holder = holderOf(record.entries, type);
  const known = mine.map(({ part }) => part.text).join('') + (holder?.held ?? '');
  const text = textOf(parts, type);
  const open = mine.find((entry) => entry.open);
  // A snapshot may lag behind text that is still arriving.
  if (text === known || (open && known.startsWith(text))) return;
  if (open && type === 'text' && `${reasoningBefore(open) ?? ''}</think>`.startsWith(text)) return;
  if (holder) holder.held = undefined;
  const kept = open ?? mine[0];
  // The snapshot has the start of the text, so no tag can come before it.
  if (kept?.think && /\S/.test(text)) releaseHeldText(conversation, kept);
  remove(merge, record, (entry) => entry.part.type === type && (!text || entry !== kept));
  if (!text) return;
  if (kept) return conversation.update(kept, { text });
  const before = type === 'reasoning' ? record.entries[0] : record.entries.find(isCall);
  conversation.add(record, { ...(parts.find((part) => part.type === type) as TextPart), text }, {}, before);
}

function mergeCall(merge: Merge, record: MessageRecord, part: ToolPart): void {
  const { conversation } = merge;
  const call = merge.calls.get(part);
  if (!call) return void conversation.add(record, part, { closed: isFinished(part.status) });
  if (call.owner !== record) {
    remove(merge, call.owner, (entry) => entry === call);
    call.owner = record;
    record.entries.push(call);
    conversation.updateMessage(record);
  }
  conversation.nest(call, part.messages);
  const { id, name, input, inputText, status, output, outputText, error } = part;
  const known = call.part;
  // The card keeps the input that the user was asked to approve.
  const keepsInput = known.status === 'streaming' || known.approval || part.cause;
  if (id !== known.id || part.wire || (!keepsInput && !sameJson([name, input], [known.name, known.input]))) {
    conversation.update(call, { id, ...(!keepsInput && { name, input, inputText }), ...mergeWire(known, part) });
  }
  if (isFinished(status) && !(call.closed && sameJson([output, error], [known.output, known.error]))) {
    settleCall(conversation, call, { status, output, outputText, error });
  }
}

/** Makes a record say what the snapshot says. What a snapshot cannot hold, such as a task, stays. */
function mergeParts(merge: Merge, record: MessageRecord, parts: Part[]): void {
  const { conversation, carried } = merge;
  mergeText(merge, record, parts, 'text');
  if (carried.has('reasoning')) mergeText(merge, record, parts, 'reasoning');

  const ofType = (type: string): Part[] => parts.filter((part) => part.type === type);
  const files = record.entries.flatMap(({ part }) => (part.type === 'file' ? [part] : []));
  const replacesFiles = carried.has('file') && !sameJson(files, ofType('file'));
  remove(merge, record, (entry) => {
    const { part } = entry;
    if (isCall(entry)) return !merge.claimedCalls.has(entry) && !outlastsOmission(entry);
    if (part.type === 'data') return carried.has('data') && part.visible && !entry.hidden && !ofType('data').length;
    return part.type === 'file' && replacesFiles;
  });
  for (const part of parts) {
    if (part.type === 'tool') mergeCall(merge, record, part);
    if (part.type === 'file' && replacesFiles) conversation.add(record, part);
    if (part.type !== 'data') continue;
    const known = record.entries.find((entry) => is(entry, 'data') && entry.part.id === part.id);
    if (is(known, 'data')) reviseData(conversation, known, part.data);
    else addData(conversation, record, part);
  }
}

/** A snapshot may lag behind a call that is under way. The user's decisions stay, and so does a call that is only ours. */
const outlastsOmission = ({ part, records }: CallEntry): unknown =>
  part.status === 'streaming' || part.status === 'running' || part.approval || part.unsent || (records && !part.name);

/** All that the indexes depend on. A snapshot that only confirms one subagent's messages must not rebuild them. */
const layoutOf = (records: MessageRecord[]): string =>
  JSON.stringify(
    records.map(({ key, head, entries }) => [
      key,
      head.id,
      head.role,
      entries.map(({ key, part }) => [key, 'id' in part && part.id]),
    ]),
  );

export function mergeSnapshot(conversation: Conversation, event: EventOf<'messages-snapshot'>): void {
  // What comes before the first loaded message is in the pages that are not loaded.
  const { parent, hasEarlier } = conversation;
  const start = hasEarlier && !parent ? event.messages.findIndex(({ id }) => conversation.findMessage(id)) : 0;
  const messages = [
    ...new Map(event.messages.slice(Math.max(start, 0)).map((message) => [message.id, message])).values(),
  ].map((message): Message => ({
    ...message,
    parts: message.parts.flatMap((part): Part[] =>
      part.type === 'text' && message.role === 'assistant' ? splitThinkBlock(part) : [part],
    ),
  }));
  const knownCalls = new Set(ownCalls(conversation));
  const layout = layoutOf(conversation.thread);
  const owners = matchMessages(conversation, messages);
  const calls = matchCalls(conversation, messages, owners);
  const carried = new Set(messages.flatMap(({ parts }) => parts.map(({ type }) => type)));
  const merge: Merge = { conversation, calls, claimedCalls: new Set(calls.values()), carried };

  const anchors = new Set(conversation.branches.map(({ messageId }) => messageId));
  const merged = messages.map((message) => {
    const record = owners.get(message) ?? conversation.createRecord(message);
    const { id, role, wire, agent = record.head.agent } = message;
    if (id !== record.head.id && anchors.has(record.head.id)) {
      const isHere = ({ messageId }: Branch): boolean => messageId === record.head.id;
      conversation.branches = conversation.branches.map((other) =>
        isHere(other) ? { ...other, messageId: id } : other,
      );
    }
    if (id !== record.head.id || role !== record.head.role || agent !== record.head.agent || wire) {
      conversation.updateMessage(record, { id, role, agent, ...mergeWire(record.head, message) });
    }
    record.unnamed = false;
    mergeParts(merge, record, message.parts);
    return record;
  });

  // What is left of an omitted message stays with the message that it followed, or before the one that it preceded.
  const matched = new Set(merged);
  const leading = new Map<MessageRecord | undefined, MessageRecord[]>();
  let leftovers: MessageRecord[] = [];
  for (const record of conversation.thread) {
    if (matched.has(record)) {
      leading.set(record, leftovers);
      leftovers = [];
    } else {
      // Other branches would go with the message that they branch from.
      if (!anchors.has(record.head.id)) mergeParts(merge, record, []);
      if (record.entries.length) leftovers.push(record);
    }
  }
  const lastMatch = merged.findLast((record) => leading.has(record));
  const records = [
    ...(lastMatch ? [] : leftovers),
    ...merged.flatMap((record) => [...(leading.get(record) ?? []), record, ...(record === lastMatch ? leftovers : [])]),
  ];
  if (parent) conversation.update(Object.assign(parent, { records }));
  if (layoutOf(records) !== layout) conversation.reindex(parent ? undefined : records);
  for (const call of ownCalls(conversation)) {
    if (!knownCalls.has(call)) mapCall(conversation, call);
    if (!call.part.approval) continue;
    // A decision that the server has dropped stays on show, but its call must not go back there.
    const omitted = (knownCalls.has(call) && !merge.claimedCalls.has(call)) || undefined;
    if (omitted !== call.part.wire?.omitted) conversation.update(call, mergeWire(call.part, { wire: { omitted } }));
  }
}
