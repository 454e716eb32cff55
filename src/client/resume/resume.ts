import { errorFrom, Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { Frame } from '../../transports/frames.js';
import { pace } from '../../transports/pace.js';
import type { ReplyReader } from '../connection/read-reply.js';
import { ReplayFilter } from './replay-filter.js';
import { wait } from '../../core/timers.js';

/** The pause before each try. A server that has shown no sign of resuming gets only the first few. */
const BACKOFF_MS = [0, 300, 900, 2_700, 5_000, 10_000, 10_000];
const BLIND_TRIES = 4;
const PASSING_STATUSES = [408, 429, 502, 503, 504];

export interface Resumable {
  createReader(): ReplyReader;
  /** Where the reply can be had again, if anywhere. */
  locate(reader: ReplyReader, lastEventId?: string): string | undefined;
  /** A GET, which starts no run. */
  open(url: string, lastEventId?: string): Promise<AsyncIterable<Frame>>;
  onReconnecting(isReconnecting: boolean): void;
  /** Only for a reply that can be had again. */
  onFirstFrame(frame: Frame): void;
  signal: AbortSignal;
}

/** Reads one reply over as many connections as it takes. The server may go on where it was, or start over. */
export class ResumingReply {
  #reader: ReplyReader;
  readonly #filter = new ReplayFilter();
  #first?: Frame;
  #lastId?: string;
  readonly #ids = new Set<string>();
  /** The frames since the last one with an id, which a server that goes by that id sends again. */
  #unnumbered: string[] = [];
  /** Whether the connection in hand brought anything new, and whether it closed in good order. */
  #hasNews = false;
  #hasClosed = false;

  constructor(private readonly source: Resumable) {
    this.#reader = source.createReader();
  }

  async *read(frames: AsyncIterable<Frame>): AsyncGenerator<AgentEvent> {
    try {
      yield* this.#readOn(frames);
    } catch (thrown) {
      if (!isDrop(thrown) || !(yield* this.#resume())) throw thrown;
    }
  }

  /** Reads a reply of which only the first frame is known. It gives nothing unless the server gives more. */
  async *reread(first: Frame | undefined): AsyncGenerator<AgentEvent> {
    let opening: AgentEvent[] | undefined = first ? this.#decode(first) : [];
    const rest = this.#resume();
    let next;
    while (!(next = await rest.next()).done) {
      yield* [...(opening ?? []), next.value];
      opening = undefined;
    }
    if (!next.value) throw new Failure(ownError('cut_off'));
  }

  /** Says whether the reply was read to its end. */
  async *#resume(): AsyncGenerator<AgentEvent, boolean> {
    const { source } = this;
    let isProven = this.#ids.size > 0;
    let notBefore = 0;
    for (let tries = 0; tries < (isProven ? BACKOFF_MS.length : BLIND_TRIES); tries++) {
      const url = source.locate(this.#reader, this.#lastId);
      if (!url) break;
      source.onReconnecting(true);
      await wait(Math.max(BACKOFF_MS[tries] ?? 0, notBefore - Date.now()), source.signal);
      this.#hasNews = this.#hasClosed = false;
      try {
        yield* this.#readOn(this.#rejoin(await source.open(url, this.#lastId)));
        return true;
      } catch (thrown) {
        const { code, httpStatus = 0, retryAt = 0 } = errorFrom(thrown);
        notBefore = retryAt;
        if (this.#hasNews) {
          if (!isDrop(thrown)) throw thrown;
          [isProven, tries] = [true, -1];
        } else if (
          this.#hasClosed ||
          !(code === 'cut_off' || code === 'network' || PASSING_STATUSES.includes(httpStatus))
        ) {
          break;
        }
      }
    }
    source.onReconnecting(false);
    return false;
  }

  async *#readOn(frames: AsyncIterable<Frame>): AsyncGenerator<AgentEvent> {
    try {
      for await (const frame of frames) {
        yield* this.#decode(frame);
        await pace(this.source.signal);
      }
    } catch (thrown) {
      // After the finishing event it does not matter how the connection ends.
      if (!this.#reader.isFinished || !isDrop(thrown)) throw thrown;
    }
    yield* this.#newIn(this.#reader.close());
  }

  #decode(frame: Frame): AgentEvent[] {
    const events = this.#reader.decode(frame);
    this.#remember(frame);
    return this.#newIn(events);
  }

  #newIn(events: AgentEvent[]): AgentEvent[] {
    const passed = events.flatMap((event) => this.#filter.pass(event) ?? []);
    this.#hasNews ||= passed.length > 0;
    return passed;
  }

  /** The frames of a new connection, from where the reader stands. */
  async *#rejoin(frames: AsyncIterable<Frame>): AsyncGenerator<Frame> {
    let isJoined = false;
    let repeats: string[] | undefined;
    for await (const frame of frames) {
      // Anything but a stream, such as a site's fallback page, means that the server does not resume.
      if (frame.kind === 'whole') break;
      if (frame.kind === 'unterminated') this.#hasClosed = true;
      if (!isJoined) {
        isJoined = true;
        this.source.onReconnecting(false);
        if (this.#startsOver(frame)) this.#forget();
        repeats = [...this.#unnumbered];
      }
      if (repeats && (frame.id ? this.#ids.has(frame.id) : frame.data === repeats.shift())) continue;
      repeats = undefined;
      yield frame;
    }
    this.#hasClosed = true;
    if (!isJoined) throw new Failure(ownError('cut_off'));
  }

  #startsOver(frame: Frame): boolean {
    const first = this.#first;
    if (frame.id && this.#lastId && frame.id !== first?.id) return false;
    return frame.data === first?.data || this.source.createReader().decode(frame)[0]?.type === 'run-start';
  }

  #remember(frame: Frame): void {
    if (!this.#first && !frame.kind && this.source.locate(this.#reader, frame.id)) this.source.onFirstFrame(frame);
    this.#first ??= frame;
    if (frame.id) {
      this.#ids.add((this.#lastId = frame.id));
      this.#unnumbered = [];
    } else if (this.#lastId) {
      this.#unnumbered.push(frame.data);
    }
  }

  #forget(): void {
    this.#reader = this.source.createReader();
    this.#filter.startOver();
    this.#ids.clear();
    this.#unnumbered = [];
    this.#lastId = undefined;
  }
}

function isDrop(thrown: unknown): boolean {
  return ['cut_off', 'stalled'].includes(errorFrom(thrown).code);
}
