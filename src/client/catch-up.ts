// A reply that is read again takes the place of the stored half, so it is held back until it is known to cover that.
import type { AgentEvent } from '../core/events.js';
import type { AgentStore } from '../core/store.js';
import type { ArtifactPart } from '../core/transcript.js';
import type { Bookmark, Extent } from '../storage/history-storage.js';

export const NOTHING_READ: Extent = { characters: 0, events: 0 };

/** Deltas count by their length, since a replay may cut them otherwise. */
export const extendedBy = ({ characters, events }: Extent, event: AgentEvent): Extent =>
  event.type.endsWith('-delta') && 'text' in event
    ? { characters: characters + (event.text?.length ?? 0), events }
    : { characters, events: events + 1 };

/** Says, event by event, whether a replay has come as far as the stored half. */
export function catchUpWith(
  { first, read: stored = NOTHING_READ, answers = [] }: Bookmark,
  store: AgentStore,
): (event: AgentEvent, read: Extent) => boolean {
  const verdictOn = first ? undefined : echoTest(store);
  let isEcho = false;
  return (event, read) => {
    const isEnd = event.type === 'run-end' && event.status === 'completed';
    if (verdictOn) {
      const verdict = verdictOn(event);
      isEcho ||= verdict === 'old';
      return verdict === 'new' || (event.type === 'run-end' && !isEcho);
    }
    // A server that leaves events out of its replay still has to be shown where it stops.
    const isPause = event.type === 'approval-request' && !answers.some(({ id }) => id === event.approval.id);
    return read.characters >= stored.characters && (read.events >= stored.events || isEnd || isPause);
  };
}

/** With no first event on record, the request may never have arrived, and the server may replay the reply before. */
function echoTest(store: AgentStore): (event: AgentEvent) => 'old' | 'new' | undefined {
  const { messages, history } = store.getSnapshot();
  const recent = messages.slice(history.slice(0, -1).findLastIndex(({ role }) => role === 'user') + 1);
  const parts = recent.flatMap(({ role, parts }) => (role === 'user' ? [] : parts));
  const said = parts.map((part) => ('text' in part ? part.text : '')).join('');
  let at = 0;
  return (event) => {
    if (!parts.length) return 'new';
    if ('toolCallId' in event) {
      const call = parts.findLast((part) => part.type === 'tool' && part.id === event.toolCallId);
      const status = call?.type === 'tool' ? call.status : undefined;
      if (!/^tool-(result|error|denied)$/.test(event.type)) return status ? 'old' : 'new';
      return status === 'completed' || status === 'failed' ? 'old' : 'new';
    }
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      const found = said.indexOf(event.text, at);
      at = found + event.text.length;
      return found < 0 ? 'new' : 'old';
    }
    const id = 'messageId' in event && event.messageId;
    return id && !recent.some((message) => message.id === id) ? 'new' : undefined;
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
