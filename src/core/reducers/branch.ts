import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { withoutUndefined } from '../json/json.js';
import { share } from '../json/drafts.js';
import { type ArtifactEntry, type Entry, type MessageRecord, type TaskEntry, viewOfMessage } from '../store/records.js';
import { type Branch, isSamePlace, type PartIn, versionsOf } from '../transcript.js';
import { renumbered } from './renumber.js';
import { appendStored } from './restore.js';

export function entryAt(conversation: Conversation, place: PartIn): TaskEntry | ArtifactEntry | undefined {
  const { messageId, part } = place;
  const isThere = (entry: Entry): entry is TaskEntry | ArtifactEntry =>
    entry.part.type === part.type && isSamePlace(place, { messageId, part: entry.part });
  return conversation.findMessage(messageId)?.entries.find(isThere);
}

/** Puts a task or an artifact back as it was earlier, and returns what it replaces. */
export function swap(conversation: Conversation, wanted: PartIn): PartIn[] {
  const { messageId, part } = wanted;
  const entry = entryAt(conversation, wanted);
  if (!entry) return [];
  const found = { messageId, part: entry.part };
  Object.assign(entry, { part }, part.type === 'task' ? { closed: false, derived: true } : { isEmpty: false });
  conversation.update<PartIn['part']>(entry);
  return [found];
}

/** Takes the version that is shown out of the conversation. */
function detach(
  conversation: Conversation,
  from: number,
  userMessage: MessageRecord,
): Pick<Branch, 'messages' | 'changed'> {
  const tail = conversation.records.slice(from);
  const changes = [...new Set([userMessage, ...tail])].flatMap(({ head }) => head.changes ?? []);
  const messages = tail.map(viewOfMessage);
  conversation.reindex(conversation.records.slice(0, from));
  // Undone from the last turn to the first, so the first that is found is the latest.
  const changed = changes.reverse().flatMap((change) => swap(conversation, change));
  const latest = changed.filter((change, index) => changed.findIndex((other) => isSamePlace(change, other)) === index);
  return { messages, changed: latest.length ? latest : undefined };
}

export function changeBranch(conversation: Conversation, event: EventOf<'branch'>): void {
  const { messageId, kind, position, message } = event;
  const userMessage = conversation.findMessage(messageId);
  const all = conversation.branches;
  const siblings = all.filter((branch) => branch.messageId === messageId && branch.kind === kind);
  const wanted = siblings.find((branch) => branch.position === position);
  if (!userMessage || conversation.run || (position !== undefined && !wanted)) return;

  const left = detach(conversation, userMessage.index + (kind === 'answer' ? 1 : 0), userMessage);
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
    ...(isKept ? [withoutUndefined({ kind, ...left, ...fields })] : []),
  ];

  const coming = wanted && renumbered(wanted, conversation);
  const arriving = coming?.messages ?? (message ? [message] : []);
  appendStored(conversation, arriving);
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
