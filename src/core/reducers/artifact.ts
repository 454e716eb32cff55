import type { Conversation } from '../conversation.js';
import type { ArtifactUpdate } from '../events.js';
import { asId, asString, defined, isRecord, type Json, pick } from '../json.js';
import { guessMediaType } from '../media-types.js';
import type { MessageRecord } from '../records.js';
import type { ArtifactPart } from '../transcript.js';

/** Reads wire data as an artifact update, if it is one. */
export function readArtifactUpdate(value: Json | undefined, carrierId?: string): ArtifactUpdate | undefined {
  const fields = isRecord(value) && pick(value, 'title', 'mediaType', 'language', 'content', 'delta');
  if (!fields || Object.values(fields).some((field) => typeof field !== 'string')) return undefined;
  return { ...fields, id: asId(value.id) ?? carrierId ?? asString(fields.title) ?? '' };
}

export function updateArtifact(
  conversation: Conversation,
  update: ArtifactUpdate,
  getOwner: () => MessageRecord,
): void {
  const { title, mediaType, language, content, delta = '' } = update;
  // With nothing to go by, a delta is for the artifact being written.
  const id = update.id || (content === undefined && conversation.entriesOf('artifact').at(-1)?.part.id) || 'artifact';
  const latest = conversation.find('artifact', id);
  const labels = defined({ title, mediaType, language }) as Partial<ArtifactPart>;

  // An artifact that was only announced has no content to keep as a version.
  if (latest && (content === undefined || content === latest.part.content || latest.derived)) {
    latest.derived &&= content === undefined && !delta;
    return conversation.update(latest, { ...labels, content: (content ?? latest.part.content) + delta });
  }
  const previous = latest?.part ?? {
    type: 'artifact',
    id,
    version: 0,
    title: id,
    mediaType: guessMediaType(title ?? id, language),
  };
  const part = { ...previous, ...labels, version: previous.version + 1, content: (content ?? '') + delta };
  conversation.add<ArtifactPart>(
    getOwner(),
    { ...part, author: undefined },
    { derived: content === undefined && !delta },
  );
}
