import { type AgentEvent, AgentStore, asRecord, isRecord, newId, type Transcript } from '../../toolkit/core.js';
import { markAsReplay, type StoreOptions } from '../../toolkit/history.js';

/** Longer pauses, such as the user's between two messages, are shortened to this. */
const LONGEST_PAUSE_MS = 2000;

export interface RecordedEntry<E = AgentEvent> {
  /** Milliseconds since 1970. */
  at: number;
  /** An `event` came from no frame: from the user, the page or the client. */
  kind: 'request' | 'frame' | 'event';
  /** The request or the frame, as text. */
  raw?: string;
  events: E[];
  /** The indexes of the events that reached the store here. The end of a run is held back until it is certain. */
  applied: number[];
}

/** What an inspector saw, as plain JSON. */
export interface Recording {
  recording: 1;
  /** The conversation before the first entry, and whether a run was live then. */
  start: Transcript;
  running: boolean;
  entries: RecordedEntry[];
}

export interface ReplayOptions extends Omit<StoreOptions, 'now'> {
  /** 1 by default. With `Infinity`, the store is complete at once. */
  speed?: number;
  signal?: AbortSignal;
}

export interface Replay {
  /** A store of its own, for which no request is made and no tool runs. */
  store: AgentStore;
  /** Resolves when the recording has ended or at the first entry after the signal has aborted. */
  finished: Promise<void>;
}

function isEntry(entry: unknown): boolean {
  const { at, events, applied } = asRecord(entry);
  if (typeof at !== 'number' || !Array.isArray(events) || !Array.isArray(applied)) return false;
  return applied.every((index) => isRecord(events[index as number]));
}

/** Puts a store where a recording starts. */
export function rewind(store: AgentStore, { start, running }: Pick<Recording, 'start' | 'running'>): void {
  store.apply({ type: 'restore', transcript: start });
  if (running) store.apply({ type: 'run-start', inPage: true });
}

/** Plays a recording, or the text of its file, into a new store. Throws if it is not a recording. */
export function replay(given: Recording | string, { speed = 1, signal, ...options }: ReplayOptions = {}): Replay {
  const recording = (typeof given === 'string' ? JSON.parse(given.trim()) : given) as Recording;
  if (recording?.recording !== 1 || !Array.isArray(recording.entries) || !recording.entries.every(isEntry)) {
    throw new TypeError('This is not a recording of format 1.');
  }
  const { entries } = recording;
  let recorded = entries[0]?.at ?? 0;
  // Durations stay as they were, while clocks that run count from now.
  const shift = Date.now() - recorded;
  const store = new AgentStore({ ...options, now: () => recorded + shift });
  markAsReplay(store);
  // It gets a new id, so that a session with history cannot mistake it for the recorded conversation.
  const id = newId();
  rewind(store, { ...recording, start: { ...recording.start, id } });

  const play = async (): Promise<void> => {
    let due = Date.now();
    for (const { at, events, applied } of entries) {
      due += Math.min(at - recorded, LONGEST_PAUSE_MS) / speed;
      if (due > Date.now()) await new Promise((resolve) => setTimeout(resolve, due - Date.now()));
      if (signal?.aborted) return;
      recorded = at;
      for (const event of applied.flatMap((index) => events[index] ?? [])) {
        store.apply(event.type === 'restore' ? { ...event, transcript: { ...event.transcript, id } } : event);
      }
    }
  };
  const finished = play().finally(
    () => store.getSnapshot().running && store.apply({ type: 'run-end', status: 'interrupted' }),
  );
  return { store, finished };
}
