import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { defined } from '../json/json.js';
import { share } from '../json/json-patch.js';
import { type Entry, viewOfMessage } from '../store/records.js';
import { type Branch, isSamePlace, type PartIn, versionsOf } from '../transcript.js';
import { renumbered } from './renumber.js';
import { appendKept } from './restore.js';

export function entryAt(conversation: Conversation, place: PartIn): Entry<PartIn['part']> | undefined {
  const { messageId, part } = place;
  const isThere = (entry: Entry): entry is Entry<PartIn['part']> =>
    entry.part.type === part.type && isSamePlace(place, { messageId, part: entry.part });
  return conversation.findMessage(messageId)?.entries.find(isThere);
}

/** Puts a task or an artifact as it once stood back in its place, and gives what was there. */
export function swap(conversation: Conversation, wanted: PartIn): PartIn[] {
  const { messageId, part } = wanted;
  const entry = entryAt(conversation, wanted);
  if (!entry) return [];
  const found = { messageId, part: entry.part };
  Object.assign(entry, { part, closed: false, derived: part.type === 'task' });
  conversation.update(entry);
  return [found];
}

/** Takes the version on show out of the conversation. */
function detach(
  conversation: Conversation,
  from: number,
  question: Entry['owner'],
): Pick<Branch, 'messages' | 'changed'> {
  const tail = conversation.records.slice(from);
  const changes = [...new Set([question, ...tail])].flatMap(({ head }) => head.changes ?? []);
  const messages = tail.map(viewOfMessage);
  conversation.reindex(conversation.records.slice(0, from));
  // Undone from the last turn to the first, so the first that is found is the latest.
  const changed = changes.reverse().flatMap((change) => swap(conversation, change));
  const latest = changed.filter((change, index) => changed.findIndex((other) => isSamePlace(change, other)) === index);
  return { messages, changed: latest.length ? latest : undefined };
}

export function changeBranch(conversation: Conversation, event: EventOf<'branch'>): void {
  const { messageId, kind, position, message } = event;
  const question = conversation.findMessage(messageId);
  const all = conversation.branches;
  const siblings = all.filter((branch) => branch.messageId === messageId && branch.kind === kind);
  const wanted = siblings.find((branch) => branch.position === position);
  if (!question || conversation.run || (position !== undefined && !wanted)) return;

  const left = detach(conversation, question.index + (kind === 'answer' ? 1 : 0), question);
  const leftIds = new Set(left.messages.map(({ id }) => id));
  const inner = all.filter((branch) => leftIds.has(branch.messageId) && !siblings.includes(branch));
  const shown = versionsOf(all, messageId, kind);
  // A last attempt that produced nothing is no version worth keeping.
  const isKept = left.messages.some(({ parts }) => parts.length) || shown.position < shown.count - 1;
  const fields = {
    position: shown.position,
    branches: inner.length ? inner : undefined,
    state: share(conversation.state),
  };
  const others = [
    ...siblings.filter((branch) => branch !== wanted),
    ...(isKept ? [defined({ kind, ...left, ...fields })] : []),
  ];

  const coming = wanted && renumbered(wanted, conversation);
  const arriving = coming?.messages ?? (message ? [message] : []);
  appendKept(conversation, arriving);
  for (const change of coming?.changed ?? []) swap(conversation, change);
  const anchor = (kind === 'question' && arriving[0]?.id) || messageId;
  conversation.branches = [
    ...all.filter((branch) => !siblings.includes(branch) && !inner.includes(branch)),
    ...others.map((branch) => ({ ...branch, messageId: anchor })),
    ...(coming?.branches ?? []),
  ];
  conversation.state = wanted?.state ?? conversation.state;
  conversation.error = undefined;
}
