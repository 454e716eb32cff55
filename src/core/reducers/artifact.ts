import type { Conversation } from '../store/conversation.js';
import type { ArtifactUpdate, EventOf } from '../events.js';
import { asId, asString, withoutUndefined, isRecord, type Json, pick } from '../json/json.js';
import { guessMediaType } from '../files/media-types.js';
import type { ArtifactEntry, MessageRecord } from '../store/records.js';
import type { ArtifactPart } from '../transcript.js';
import { leaveArtifact } from './artifact-end.js';

/** Reads wire data as an artifact update, if it is one. */
export function readArtifactUpdate(value: Json | undefined, carrierId?: string): ArtifactUpdate | undefined {
  const fields = isRecord(value) && pick(value, 'title', 'mediaType', 'language', 'content', 'delta');
  if (!fields || Object.values(fields).some((field) => typeof field !== 'string')) return undefined;
  return { ...fields, id: asId(value.id) ?? carrierId ?? asString(fields.title) ?? '' };
}

const versionsOf = (conversation: Conversation, id: string): ArtifactPart[] =>
  conversation.entriesOf('artifact').flatMap(({ part }) => (part.id === id ? part : []));

const turnsAfter = ({ records }: Conversation, { index }: MessageRecord): number =>
  records.slice(index + 1).filter(({ head }) => head.role === 'user').length;

/** The next version, without the fields that say how this one was made. */
function nextAfter(part: ArtifactPart): ArtifactPart {
  const { author: _author, restores: _restores, turnsLater: _turns, incomplete: _incomplete, ...rest } = part;
  return { ...rest, version: part.version + 1 };
}

function markWriting(conversation: Conversation, entry: ArtifactEntry, isOpen: boolean): void {
  if (conversation.inWriting !== entry) leaveArtifact(conversation);
  // If the agent returns to an artifact, it interleaves it with other output, which then no longer ends it.
  if (entry.open === undefined) conversation.inWriting = entry;
  entry.open = isOpen;
}

/** The content as the agent knows it. It is told of an edit only with the user's next message. */
function knownContent(conversation: Conversation, id: string): string {
  const isKnown = ({ part, owner }: ArtifactEntry): boolean =>
    part.id === id && (part.author !== 'user' || turnsAfter(conversation, owner) > (part.turnsLater ?? 0));
  return conversation.entriesOf('artifact').findLast(isKnown)?.part.content ?? '';
}

export function updateArtifact(
  conversation: Conversation,
  update: ArtifactUpdate,
  getOwner: () => MessageRecord,
): void {
  const { title, mediaType, language, content, delta = '' } = update;
  const isAgents = ({ part }: ArtifactEntry): boolean => part.author !== 'user';
  // With nothing to go by, a delta is for the artifact being written.
  const id =
    update.id ||
    (content === undefined && conversation.entriesOf('artifact').findLast(isAgents)?.part.id) ||
    'artifact';
  const latest = conversation.find('artifact', id);
  const labels = withoutUndefined({ title, mediaType, language }) as Partial<ArtifactPart>;
  const isAnnouncement = content === undefined && !delta;
  let start = content;

  if (latest && !isAgents(latest)) {
    // The user's version never changes. Whatever is new goes into the next one.
    const known = knownContent(conversation, id);
    const hasSameLabels = Object.entries(labels).every(([name, value]) => latest.part[name as 'title'] === value);
    start ??= known;
    if (!delta && hasSameLabels && (start === known || start === latest.part.content)) return;
  } else if (latest && (content === undefined || content === latest.part.content || latest.isEmpty)) {
    // An artifact that was only announced has no content to keep as a version.
    latest.isEmpty &&= isAnnouncement;
    const isWritten = content !== undefined || delta;
    if (isWritten) markWriting(conversation, latest, Boolean(delta) || !content);
    const progress = isWritten && { content: (content ?? latest.part.content) + delta, incomplete: undefined };
    return conversation.update(latest, { ...labels, ...progress });
  }
  const next: ArtifactPart = latest
    ? nextAfter(latest.part)
    : { type: 'artifact', id, version: 1, title: id, mediaType: guessMediaType(title ?? id, language), content: '' };
  const part = { ...next, ...labels, content: (start ?? '') + delta };
  markWriting(
    conversation,
    conversation.add(getOwner(), part, { isEmpty: isAnnouncement }),
    Boolean(delta) || !content,
  );
}

/** The user's next version, or nothing if it would equal the latest. Old content comes back with its title and type. */
export function userVersion(versions: readonly ArtifactPart[], content: string): ArtifactPart | undefined {
  const latest = versions.at(-1);
  if (!latest || latest.content === content) return undefined;
  const restored = versions.findLast((version) => version.content === content);
  const next = nextAfter({ ...(restored ?? latest), version: latest.version });
  return withoutUndefined<ArtifactPart>({ ...next, content, author: 'user', restores: restored?.version });
}

export function editArtifact(conversation: Conversation, { id, content }: EventOf<'artifact-edit'>): void {
  const latest = conversation.find('artifact', id);
  const part = userVersion(versionsOf(conversation, id), content);
  if (!latest || !part) return;
  // It goes in the message of the version before it, and so outlasts a retry or another version of a later turn.
  const { owner } = latest;
  conversation.add(owner, { ...part, turnsLater: turnsAfter(conversation, owner) || undefined });
}
