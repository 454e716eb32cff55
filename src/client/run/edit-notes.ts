// No protocol has a place for the user's edit of an artifact, so it travels as a note in their next message.
import type { AgentEvent } from '../../core/events.js';
import { fenceFor } from '../../core/files/fences.js';
import { isBinaryArtifact } from '../../core/files/media-types.js';
import type { AgentStore } from '../../core/store/store.js';
import type { ArtifactPart, Message, Part } from '../../core/transcript.js';
import { getOrCreate } from '../../core/util/maps.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    'edit-notes': { withEditNotes: typeof withEditNotes; withoutEditNotes: typeof withoutEditNotes };
  }
}

const GAP = '\n\n';

function noteOn(edit: ArtifactPart): string {
  const { id, title, version, content, restores } = edit;
  const name = `the artifact ${JSON.stringify(title)} (id ${JSON.stringify(id)})`;
  // Base64 would fill a model's context and tell it nothing.
  if (restores && isBinaryArtifact(edit)) return `[The user restored version ${restores} of ${name}.]`;
  const fence = fenceFor(content, 3);
  return `[The user edited ${name}. This is all of its version ${version}:]\n${fence}\n${content}\n${fence}`;
}

function withNotes(message: Message, edits: Iterable<ArtifactPart>): Message {
  const notes = [...edits].map(noteOn).join(GAP);
  const last = message.parts.findLast(({ type }) => type === 'text');
  const extend = (part: Part): Part =>
    part === last && part.type === 'text' ? { ...part, text: part.text + GAP + notes } : part;
  return { ...message, parts: last ? message.parts.map(extend) : [...message.parts, { type: 'text', text: notes }] };
}

/** The messages as they are sent. Each user message gets a note for each artifact edited since the previous one. */
export function withEditNotes(messages: readonly Message[]): Message[] {
  const due = new Map<number, Map<string, ArtifactPart>>();
  let turn = 0;
  return messages.map((message) => {
    for (const part of message.parts) {
      if (part.type !== 'artifact' || part.author !== 'user') continue;
      getOrCreate(due, turn + (part.turnsLater ?? 0), () => new Map()).set(part.id, part);
    }
    const edits = message.role === 'user' && due.get(turn++);
    return edits ? withNotes(message, edits.values()) : message;
  });
}

/** A server's snapshot repeats the notes, which would then show, and be sent twice. */
function withoutEditNotes(event: AgentEvent, store: AgentStore): AgentEvent {
  if (event.type !== 'messages-snapshot') return event;
  const notes = store.getParts('artifact').flatMap((part) => (part.author === 'user' ? noteOn(part) : []));
  const strip = (part: Part): Part =>
    part.type === 'text'
      ? { ...part, text: notes.reduce((text, note) => text.replace(GAP + note, '').replace(note, ''), part.text) }
      : part;
  const messages = event.messages.map((message) =>
    message.role === 'user' ? { ...message, parts: message.parts.map(strip) } : message,
  );
  return { ...event, messages };
}

export default { withEditNotes, withoutEditNotes };
