import { type AgentEvent, asRecord, type Json, type Message, withoutUndefined } from '../../toolkit/core.js';
import type { AgentConnection, AgentRequest, FrameStream, Link } from '../../toolkit/protocols.js';
import { Follower, type Place } from './follow.js';
import { planRun } from './next-run.js';
import type { Plan } from './plan.js';
import { Reply } from './reply.js';
import { Server, statusOf, Thread } from './server.js';
import { startByCommand, startByStream } from './start.js';
import type { RunRequest } from './versions.js';

/** How a server says that it has no such endpoint. */
const UNKNOWN_ENDPOINT = [404, 405, 501];

/** One conversation, which is the server's thread of the same id. */
export class Connection implements AgentConnection {
  readonly #server: Server;
  #hasOnlyOldEndpoints = false;
  /** The thread of the latest run, and the request that started it. */
  #started?: { thread: Thread; request?: Promise<unknown> };
  /** The shared state as the page last had it from the server. */
  #state?: Json;

  constructor(link: Link) {
    this.#server = new Server(link);
  }

  async *run(request: RunRequest, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    const thread = new Thread(this.#server, request.threadId);
    this.#started = undefined;
    if (!request.body.assistant_id) await this.#server.assistant();
    const plan = await planRun(request, thread, this.#state, signal);
    signal.throwIfAborted();
    if (Array.isArray(plan)) return yield* [...plan, { type: 'run-end', status: 'completed' } as const];
    const starting = this.#start(thread, request, plan);
    this.#started = { thread, request: starting };
    const { since, stream } = await starting;
    yield* this.#follow(thread, request, withoutUndefined({ since, after: plan.after }), signal, stream);
  }

  async *resume(request: AgentRequest & { turn: readonly Message[] }, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    const { wire } = request.turn.findLast((message) => message.wire?.langgraph) ?? {};
    if (!wire) return;
    const thread = new Thread(this.#server, request.threadId);
    this.#started = { thread };
    yield* this.#follow(thread, request, asRecord(wire.langgraph), signal);
  }

  async cancel(): Promise<void> {
    const { thread, request } = this.#started ?? {};
    await Promise.allSettled([request]);
    await thread?.cancelRuns();
  }

  async #start(thread: Thread, request: AgentRequest, plan: Plan): Promise<{ since?: number; stream?: FrameStream }> {
    try {
      if (!this.#hasOnlyOldEndpoints) return { since: await startByCommand(thread, request, plan) };
    } catch (thrown) {
      if (!UNKNOWN_ENDPOINT.includes(statusOf(thrown) ?? 0)) throw thrown;
    }
    const stream = await startByStream(thread, request, plan);
    // Not before, since an unknown assistant is a 404 too.
    this.#hasOnlyOldEndpoints = true;
    return { stream };
  }

  async *#follow(
    thread: Thread,
    { messages }: AgentRequest,
    place: Place,
    signal: AbortSignal,
    stream?: FrameStream,
  ): AsyncGenerator<AgentEvent> {
    const reply = new Reply(messages, place.after, thread.link.limits.jsonDepth);
    for await (const event of new Follower(thread, reply, place, signal).events(stream)) {
      if (event.type === 'state-snapshot') this.#state = event.state;
      yield event;
    }
  }
}
