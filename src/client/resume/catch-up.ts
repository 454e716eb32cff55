// A reply that is read again takes the place of the stored half, so it is held back until it is known to cover that.
import type { AgentEvent } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import type { ArtifactPart } from '../../core/transcript.js';
import type { Bookmark, Extent } from './bookmark.js';

const OPENING_LENGTH = 40;

export const NOTHING_READ: Extent = { opening: '', characters: 0, results: 0, events: 0 };

const isOutcome = (event: AgentEvent): event is AgentEvent & { toolCallId: string } =>
  /^tool-(result|error|denied)$/.test(event.type) && !('preliminary' in event && event.preliminary);

/** Text counts by its length, since a replay may cut it into other deltas. */
export function extendedBy({ opening, characters, results, events }: Extent, event: AgentEvent): Extent {
  const text = event.type === 'text-delta' ? event.text : '';
  const id = isOutcome(event) ? event.toolCallId : '';
  return {
    opening: (opening + (text || id)).slice(0, OPENING_LENGTH),
    characters: characters + text.length,
    results: results + (id ? 1 : 0),
    events: events + (text ? 0 : 1),
  };
}

/** Says, event by event, whether a replay has come as far as the stored half. */
export function catchUpWith(
  { first, read: stored = NOTHING_READ, answers = [] }: Bookmark,
  store: AgentStore,
): (event: AgentEvent, read: Extent) => boolean {
  if (!first) return newsTest(store);
  // A replay may leave out what is not kept, so other events count only where they may have made an artifact.
  const hasArtifact = store.getSnapshot().turn.some(({ parts }) => parts.some(({ type }) => type === 'artifact'));
  return (event, read) => {
    const isEnd = event.type === 'run-end' && event.status === 'completed';
    const isPause = event.type === 'approval-request' && !answers.some(({ id }) => id === event.approval.id);
    const hasRest = read.results >= stored.results && (!hasArtifact || read.events >= stored.events);
    return (
      read.opening.startsWith(stored.opening) && read.characters >= stored.characters && (hasRest || isEnd || isPause)
    );
  };
}

/** With no first event on record, the request may never have arrived, and the server may replay the reply before. */
function newsTest(store: AgentStore): (event: AgentEvent) => boolean {
  const { messages, history } = store.getSnapshot();
  const recent = messages.slice(history.slice(0, -1).findLastIndex(({ role }) => role === 'user') + 1);
  const parts = recent.flatMap(({ role, parts }) => (role === 'user' ? [] : parts));
  const texts = parts.map((part) => ('text' in part ? part.text : ''));
  const said = texts.join('');
  let end = 0;
  /** For each part at which the reply before may have begun, what an echo of it has yet to say. */
  let rests = texts.map(({ length }) => said.slice((end += length) - length));
  let isEcho = false;
  return (event) => {
    if (event.type === 'run-end') return !isEcho || !rests.includes('');
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      rests = rests.flatMap((rest) => (rest.startsWith(event.text) ? rest.slice(event.text.length) : []));
      isEcho = true;
    } else if ('toolCallId' in event) {
      const call = parts.findLast((part) => part.type === 'tool' && part.id === event.toolCallId);
      if (call?.type !== 'tool' || (isOutcome(event) && !/completed|failed/.test(call.status))) return true;
      isEcho = true;
    }
    const id = 'messageId' in event && event.messageId;
    return !rests.length || Boolean(id && !recent.some((message) => message.id === id));
  };
}

/** The start of a replay, with each edit that the user made to its artifacts back after the version that they edited. */
export function* withUserEdits([reset, ...events]: AgentEvent[], store: AgentStore): Generator<AgentEvent> {
  const stored = store.getParts('artifact');
  const versionOf = (parts: readonly ArtifactPart[], id: string, version: number): ArtifactPart | undefined =>
    parts.findLast((part) => part.id === id && part.version === version);
  const now = (id: string, version: number): ArtifactPart | undefined =>
    versionOf(store.getParts('artifact'), id, version);
  if (reset) yield reset;
  const edits = stored.filter(({ id, version, author }) => author === 'user' && !now(id, version));
  function* due(isLast: boolean): Generator<AgentEvent> {
    for (const edit of [...edits]) {
      const { id, version, content } = edit;
      if (!isLast && now(id, version - 1)?.content !== versionOf(stored, id, version - 1)?.content) continue;
      edits.splice(edits.indexOf(edit), 1);
      yield { type: 'artifact-edit', id, content };
    }
  }
  for (const event of events) {
    yield* due(event.type === 'run-end');
    yield event;
  }
  yield* due(true);
}
