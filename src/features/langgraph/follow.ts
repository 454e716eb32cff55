// Reads a run to its end, over as many connections as that takes.
import { type AgentEvent, asRecord, asString, Failure, type JsonObject, ownError, wait } from '../../toolkit/core.js';
import type { FrameStream } from '../../toolkit/protocols.js';
import { askToGoOn, isAtBreakpoint } from './breakpoints.js';
import type { Ending } from './decoder.js';
import { EventDecoder } from './event-decoder.js';
import type { Reply } from './reply.js';
import { endingOf, RunDecoder } from './run-decoder.js';
import { interruptsIn, statusOf, type Thread } from './server.js';

/** Where a response is found again. It is kept in the `wire` of a message. */
export type Place = {
  /** On the current stream, the number of the last event before it. */
  since?: number;
  /** On the older stream, its run. */
  run?: string;
  after?: string;
};

const CHANNELS = ['messages', 'tools', 'lifecycle', 'input', 'values', 'custom'];
const PAUSES_MS = [0, 500, 1_000, 2_000, 4_000, 8_000];

const isPassing = (thrown: unknown): boolean =>
  thrown instanceof Failure && (/^(network|cut_off)$/.test(thrown.error.code) || (statusOf(thrown) ?? 0) >= 500);

export class Follower {
  /** The last event that was read. */
  #since?: number;
  #lastId = '-1';
  #failures = 0;
  #mayHaveGaps = false;

  constructor(
    private readonly thread: Thread,
    private readonly reply: Reply,
    private place: Place,
    private readonly signal: AbortSignal,
  ) {
    this.#since = place.since;
  }

  /** `first` is the stream that started the run, if one did. */
  async *events(first?: FrameStream): AsyncGenerator<AgentEvent> {
    const { thread, reply, signal } = this;
    if (!first) yield this.#bookmark;
    let ending = yield* this.#read(first);
    // A pause and a cancellation end alike, and only the state has all that an interrupt asks for.
    const isInDoubt = ending.status === 'interrupted' || reply.interrupts.size > 0 || this.#mayHaveGaps;
    if (ending.status !== 'failed') {
      // No event tells of a breakpoint, so the state is read after every run.
      const latest = await thread.state(signal).catch((): JsonObject => ({}));
      const state = isInDoubt ? latest : undefined;
      if (state?.values) reply.values([], state.values);
      const open = state?.tasks ? interruptsIn(state) : [...reply.interrupts.values()].map((seen) => seen.interrupt);
      const isPaused = !open.length && ending.status === 'completed' && (await isAtBreakpoint(latest, thread));
      const asked = isPaused ? askToGoOn(latest) : [];
      if (open.length || asked.length) ending = { type: 'run-end', status: 'completed' };
      if (ending.status === 'completed') reply.finish(open, asked);
    }
    yield* [...reply.take(), ending];
  }

  get #bookmark(): AgentEvent {
    return { type: 'message-start', wire: { langgraph: this.place } };
  }

  async *#read(first?: FrameStream): AsyncGenerator<AgentEvent, Ending> {
    const { reply, signal } = this;
    const decoder = this.#since === undefined ? new RunDecoder(reply) : new EventDecoder(reply);
    for (let stream = first; ; stream = undefined) {
      try {
        stream ??= await this.#open();
        for await (const frame of stream.read(signal)) {
          const { seq, run_id: run } = asRecord(frame.data);
          if (this.#failures) yield { type: 'run-delay' };
          this.#failures = 0;
          if (frame.event === 'metadata' && !this.place.run) {
            this.place = { ...this.place, run: asString(run) };
            yield this.#bookmark;
          }
          if (this.#since !== undefined && typeof seq === 'number') this.#since = seq;
          this.#lastId = frame.id ?? this.#lastId;
          const ending = decoder.decode(frame);
          yield* reply.take();
          if (ending) return ending;
        }
        const ending = await this.#outcome();
        if (ending) return ending;
        throw new Failure(ownError('cut_off'));
      } catch (thrown) {
        const pause = PAUSES_MS[this.#failures++];
        const canRejoin = this.#since !== undefined || this.place.run;
        if (signal.aborted || pause === undefined || !canRejoin || !isPassing(thrown)) throw thrown;
        this.#mayHaveGaps = true;
        yield { type: 'run-delay', delay: { reason: 'reconnecting' } };
        await wait(pause, signal);
      } finally {
        stream?.close();
      }
    }
  }

  #open(): Promise<FrameStream> {
    const { thread, signal } = this;
    if (this.#since !== undefined)
      return thread.link.stream(thread.url('/stream/events'), {
        body: { channels: CHANNELS, since: this.#since },
        signal,
      });
    // A server keeps the events of a run that has ended only for a while.
    this.#mayHaveGaps = true;
    const headers = { 'Last-Event-ID': this.#lastId };
    return thread.link.stream(thread.url(`${this.#runPath}/stream`), { headers, signal });
  }

  get #runPath(): string {
    return `/runs/${encodeURIComponent(this.place.run ?? '')}`;
  }

  /** The older stream may just close at the end of its run. */
  async #outcome(): Promise<Ending | undefined> {
    if (!this.place.run) return undefined;
    return endingOf(asRecord(await this.thread.request(this.#runPath, { signal: this.signal })).status);
  }
}
