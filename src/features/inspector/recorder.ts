import { type AgentEvent, AgentStore } from '../../toolkit/core.js';
import { type RawFrame, watchTraffic } from '../../toolkit/history.js';
import { type RecordedEntry, type Recording, rewind } from './recording.js';
import { redactStreams } from './redact-streams.js';
import { describeRequest, redactUrls } from './redact.js';

/** Longer frames and requests are cut, since they are only for reading. Events stay whole, for a replay. */
const RAW_LENGTH = 100_000;
const OUTPUT_EVENT = /^(text-delta|reasoning-delta|tool-(start|input.*))$/;

export interface LogLimits {
  maxEntries?: number;
  /** At two bytes for each character of text. */
  maxBytes?: number;
}

/** Events are kept as JSON, which is measured and searched as it is, and shares nothing with the store. */
export interface LogEntry extends RecordedEntry<string> {
  id: number;
  types: string[];
}

/** The timing of the latest response, in milliseconds. */
export interface Pace {
  askedAt: number;
  firstToken?: number;
  /** The time spent on output, without that in which tools ran. */
  writing: number;
  lastAt?: number;
  outputTokens?: number;
}

const bytesOf = ({ raw = '', events }: LogEntry): number =>
  2 * events.reduce((sum, { length }) => sum + length, raw.length);
const toJson = (value: unknown): string => redactUrls(JSON.stringify(value));

/** Keeps a bounded log of a store's requests, frames and events, from now until `stop()`. */
export class Recorder {
  /** Oldest first. */
  readonly entries: LogEntry[] = [];
  pace?: Pace;
  /** How many entries there have been, including those that were dropped. */
  count = 0;
  readonly stop: () => void;

  #bytes = 0;
  #frame?: RawFrame;
  #decoded: readonly AgentEvent[] = [];
  /** The conversation before the oldest entry. Dropped entries are applied to it, so a replay lacks nothing. */
  readonly #baseline: AgentStore;

  constructor(
    readonly store: AgentStore,
    private readonly limits: LogLimits = {},
    private readonly onChange?: () => void,
  ) {
    let time = 0;
    this.#baseline = new AgentStore({
      limits: store.limits,
      now: () => (time = this.entries[0]?.at ?? (time || Date.now())),
    });
    rewind(this.#baseline, startOf(store));
    const unwatch = watchTraffic(store, {
      request: (src, body) => this.#add('request', [], describeRequest(src, body)),
      frame: (frame, events) => {
        // A response that is resumed has its first frame read twice.
        if (frame === this.#frame) return void (this.#decoded = events);
        const { event = 'message', code, data } = frame;
        this.#add('frame', events, (code ? `${code}:` : event === 'message' ? '' : `event: ${event}\n`) + data);
        this.#frame = frame;
      },
    });
    const unsubscribe = store.onEvent((event) => this.#record(event));
    this.stop = () => {
      unwatch();
      unsubscribe();
    };
  }

  getRecording(): Recording {
    const entries = this.entries.map(({ at, kind, raw, events, applied }) => ({
      at,
      kind,
      raw,
      events: events.map((event) => JSON.parse(event) as AgentEvent),
      applied: [...applied],
    }));
    const recording: Recording = { recording: 1, ...startOf(this.#baseline), entries };
    redactStreams(recording);
    return recording;
  }

  #record(event: AgentEvent): void {
    this.#measure(event);
    if (event.type === 'restore' && event.transcript.id !== this.#baseline.getSnapshot().id) {
      // Another conversation may be another user's, so nothing of the last one stays.
      this.entries.length = this.#bytes = this.count = 0;
      this.#decoded = [];
      rewind(this.#baseline, startOf(this.store));
      return this.onChange?.();
    }
    const index = this.#decoded.indexOf(event);
    const last = this.entries.at(-1);
    if (last && index >= 0) last.applied.push(index);
    else this.#add('event', [event]);
  }

  #add(kind: LogEntry['kind'], events: readonly AgentEvent[], raw?: string): void {
    const { entries } = this;
    const [maxEntries, maxBytes] = [this.limits.maxEntries ?? 5000, this.limits.maxBytes ?? 16_000_000];
    const entry: LogEntry = {
      id: ++this.count,
      at: Date.now(),
      kind,
      raw: raw && redactUrls(raw.length > RAW_LENGTH ? `${raw.slice(0, RAW_LENGTH)}…` : raw),
      events: events.map(toJson),
      types: events.map(({ type }) => type),
      applied: kind === 'event' ? [0] : [],
    };
    this.#decoded = kind === 'frame' ? events : [];
    this.#bytes += bytesOf(entry);
    entries.push(entry);
    for (
      let oldest;
      (oldest = entries[0]) && (entries.length > maxEntries || this.#bytes > maxBytes);
      entries.shift()
    ) {
      this.#bytes -= bytesOf(oldest);
      this.#baseline.toolParts = this.store.toolParts;
      for (const index of oldest.applied) this.#baseline.apply(JSON.parse(oldest.events[index] ?? '') as AgentEvent);
    }
    this.onChange?.();
  }

  #measure(event: AgentEvent): void {
    const now = Date.now();
    if (event.type === 'run-start' && this.pace?.firstToken === undefined && this.#decoded.includes(event)) return;
    if (event.type === 'run-start' || event.type === 'run-continue') this.pace = { askedAt: now, writing: 0 };
    if (event.type === 'restore') this.pace = undefined;
    const { pace } = this;
    if (!pace) return;
    if (event.type === 'usage') pace.outputTokens = event.usage?.outputTokens ?? pace.outputTokens;
    if (event.type === 'tool-result' || event.type === 'tool-error') pace.lastAt = undefined;
    if (!OUTPUT_EVENT.test(event.type)) return;
    pace.firstToken ??= now - pace.askedAt;
    pace.writing += now - (pace.lastAt ?? now);
    pace.lastAt = now;
  }
}

function startOf(store: AgentStore): Pick<Recording, 'start' | 'running'> {
  const start = JSON.parse(toJson(store.getTranscript())) as Recording['start'];
  // The entries continue this message, which a restore would otherwise mark as stopped.
  for (const message of start.messages) if (message.status === 'streaming') message.status = 'completed';
  return { start, running: store.getSnapshot().running };
}
