import { errorFrom } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { wait } from '../../core/util/timers.js';
import type { RawFrame } from '../../transports/frames.js';
import { pace } from '../../transports/pace.js';
import type { ResponseReader } from '../connection/response-reader.js';
import { ReplayFilter } from './replay-filter.js';

/** The pause before each try. A server that has shown no sign of resuming gets only the first few. */
const BACKOFF_MS = [0, 300, 900, 2_700, 5_000, 10_000, 10_000];
const TRIES_IF_UNSURE = 4;
/** Failures that may pass. The code for reconnecting loads on need, over the network that has just dropped. */
const TRANSIENT: unknown[] = ['cut_off', 'network', 'load_failed', 408, 429, 502, 503, 504];

export interface ResponseSource {
  createReader(): ResponseReader;
  /** Where the response can be fetched again, if anywhere. */
  resumeUrl(reader: ResponseReader, lastEventId?: string): string | undefined;
  /** Makes a GET, which starts no run, and gives the frames that are new. */
  reconnect(response: ResumableResponse, url: string): Promise<AsyncIterable<RawFrame>>;
  whenDecodable(frame: RawFrame): Promise<unknown> | undefined;
  onReconnecting(isReconnecting: boolean): void;
  /** Called only for a response that can be fetched again. */
  onFirstFrame(frame: RawFrame): void;
  signal: AbortSignal;
}

const isDrop = (thrown: unknown): boolean => ['cut_off', 'stalled'].includes(errorFrom(thrown).code);

/** Reads one response over as many connections as it takes. The server may go on where it was, or start over. */
export class ResumableResponse {
  reader: ResponseReader;
  readonly filter = new ReplayFilter();
  first?: RawFrame;
  lastId?: string;
  readonly ids = new Set<string>();
  /** The frames since the last one with an id, which a server that resumes from that id sends again. */
  sinceLastId: string[] = [];
  /** These two are about the latest connection. */
  closedCleanly = false;
  #hasNewEvents = false;

  constructor(readonly source: ResponseSource) {
    this.reader = source.createReader();
  }

  async *read(frames: AsyncIterable<RawFrame>): AsyncGenerator<AgentEvent> {
    try {
      yield* this.#readConnection(frames);
    } catch (thrown) {
      if (!isDrop(thrown) || !(yield* this.resume())) throw thrown;
    }
  }

  /** Returns whether the response was read to its end. */
  async *resume(): AsyncGenerator<AgentEvent, boolean> {
    const { source } = this;
    let serverResumes = this.ids.size > 0;
    let notBefore = 0;
    for (let tries = 0; tries < (serverResumes ? BACKOFF_MS.length : TRIES_IF_UNSURE); tries++) {
      const url = source.resumeUrl(this.reader, this.lastId);
      if (!url) break;
      source.onReconnecting(true);
      await wait(Math.max(BACKOFF_MS[tries] ?? 0, notBefore - Date.now()), source.signal);
      this.#hasNewEvents = this.closedCleanly = false;
      try {
        yield* this.#readConnection(await source.reconnect(this, url));
        return true;
      } catch (thrown) {
        const { code, httpStatus, retryAt = 0 } = errorFrom(thrown);
        notBefore = retryAt;
        if (this.#hasNewEvents) {
          if (!isDrop(thrown)) throw thrown;
          [serverResumes, tries] = [true, -1];
        } else if (this.closedCleanly || !TRANSIENT.includes(httpStatus ?? code)) {
          break;
        }
      }
    }
    source.onReconnecting(false);
    return false;
  }

  decode(frame: RawFrame): AgentEvent[] {
    const events = this.reader.decode(frame);
    if (!this.first && !frame.kind && this.source.resumeUrl(this.reader, frame.id)) this.source.onFirstFrame(frame);
    this.first ??= frame;
    if (frame.id) {
      this.ids.add((this.lastId = frame.id));
      this.sinceLastId = [];
    } else if (this.lastId) {
      this.sinceLastId.push(frame.data);
    }
    return this.#onlyNew(events);
  }

  async *#readConnection(frames: AsyncIterable<RawFrame>): AsyncGenerator<AgentEvent> {
    try {
      for await (const frame of frames) {
        const loading = this.source.whenDecodable(frame);
        if (loading) await loading;
        for (const event of this.decode(frame)) yield event;
        await pace(this.source.signal);
      }
    } catch (thrown) {
      // After the finishing event it does not matter how the connection ends.
      if (!this.reader.isFinished || !isDrop(thrown)) throw thrown;
    }
    yield* this.#onlyNew(this.reader.close());
  }

  #onlyNew(events: AgentEvent[]): AgentEvent[] {
    const passed = events.map((event) => this.filter.pass(event)).filter((event) => !!event);
    this.#hasNewEvents ||= passed.length > 0;
    return passed;
  }
}
