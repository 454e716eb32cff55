// A response that is read again replaces the stored half, so it is held back until it is known to cover that half.
import { Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import type { ArtifactPart } from '../../core/transcript.js';
import type { RawFrame } from '../../transports/frames.js';
import type { ChannelContext } from '../connection/context.js';
import type { Bookmark, Extent } from './bookmark.js';
import { extendedBy, isOutcome, NOTHING_READ } from './extent.js';

/** The events of a replay, once it has come as far as the bookmark. `replay` reads the response from its start. */
export async function* catchUp(
  bookmark: Bookmark,
  context: ChannelContext & { onRead(read: Extent): void },
  replay: (context: ChannelContext) => AsyncIterable<AgentEvent>,
): AsyncGenerator<AgentEvent> {
  const { store, signal } = context;
  const { first, answers: [...answers] = [], read: _read, ...start } = bookmark;
  const hasCaughtUp = catchUpTest(bookmark, store);
  let read = NOTHING_READ;
  // A response proves that its request arrived, whether or not that was stored.
  let held: AgentEvent[] | undefined = [{ type: 'reply-reset', ...start }, { type: 'results-accept' }];
  // The first frame goes into the bookmark only once it is known to belong to this response.
  let firstFrame = first;
  for await (const event of replay({ ...context, onFirstFrame: (frame: RawFrame) => (firstFrame = frame) })) {
    read = extendedBy(read, event);
    held?.push(...withAnswer(event, answers));
    if (held && !hasCaughtUp(event, read)) continue;
    signal.throwIfAborted();
    if (held && firstFrame) context.onFirstFrame(firstFrame);
    context.onRead(read);
    yield* held ? withUserEdits(held, store) : withAnswer(event, answers);
    held = undefined;
  }
  if (held && read !== NOTHING_READ) throw new Failure(ownError('cut_off'));
}

/**
 * Adds to a replayed approval request the decision that the user made the first time, and removes it from `answers`.
 */
function withAnswer(event: AgentEvent, answers: NonNullable<Bookmark['answers']>): AgentEvent[] {
  if (event.type !== 'approval-request') return [event];
  const index = answers.findIndex(({ id }) => id === event.approval.id);
  const [given] = index < 0 ? [] : answers.splice(index, 1);
  return given
    ? [
        { ...event, automatic: true },
        { type: 'answer', ...given, fromServer: true },
      ]
    : [event];
}

/** Tells, event by event, whether a replay has come as far as the stored half. */
function catchUpTest(
  { first, read: stored = NOTHING_READ, answers = [] }: Bookmark,
  store: AgentStore,
): (event: AgentEvent, read: Extent) => boolean {
  if (!first) return newContentTest(store);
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

/** With no first frame stored, the request may never have arrived, and the server may replay the previous response. */
function newContentTest(store: AgentStore): (event: AgentEvent) => boolean {
  const { messages, history } = store.getSnapshot();
  const recent = messages.slice(history.slice(0, -1).findLastIndex(({ role }) => role === 'user') + 1);
  const parts = recent.flatMap(({ role, parts }) => (role === 'user' ? [] : parts));
  const texts = parts.map((part) => ('text' in part ? part.text : ''));
  const allText = texts.join('');
  let end = 0;
  /** For each part at which the previous response may have begun, the text that a repeat of it has yet to bring. */
  let remainders = texts.map(({ length }) => allText.slice((end += length) - length));
  let isRepeat = false;
  return (event) => {
    if (event.type === 'run-end') return !isRepeat || !remainders.includes('');
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      remainders = remainders.flatMap((rest) => (rest.startsWith(event.text) ? rest.slice(event.text.length) : []));
      isRepeat = true;
    } else if ('toolCallId' in event) {
      const call = parts.findLast((part) => part.type === 'tool' && part.id === event.toolCallId);
      if (call?.type !== 'tool' || (isOutcome(event) && !/completed|failed/.test(call.status))) return true;
      isRepeat = true;
    }
    const id = 'messageId' in event && event.messageId;
    return !remainders.length || Boolean(id && !recent.some((message) => message.id === id));
  };
}

/**
 * The start of a replay, with each edit that the user made to its artifacts back after the version that they edited.
 */
function* withUserEdits([reset, ...events]: AgentEvent[], store: AgentStore): Generator<AgentEvent> {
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
