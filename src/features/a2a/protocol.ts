// The protocol `a2a`: which requests a turn makes.
import { type AgentEvent, Failure, ownError } from '../../toolkit/core.js';
import type { AgentConnection, AgentRequest, DuplexProtocol, Link } from '../../toolkit/protocols.js';
import { Endpoint, hasCode, INVALID_REQUEST, type Reply, TASK_NOT_FOUND, UNSUPPORTED } from './endpoint.js';
import { partsToSend, sendParams } from './request.js';
import { ResponseReader } from './response.js';
import { keep, type Wire, wireIn } from './wire.js';

/** The least time between two requests that ask after a task. */
const POLL_MS = 1_000;

/** The agent has lost the task, or has finished it. 0.3 calls a message to a finished task an invalid request. */
const isTaskOver = (thrown: unknown): boolean => hasCode(thrown, TASK_NOT_FOUND, UNSUPPORTED, INVALID_REQUEST);

class Connection implements AgentConnection {
  readonly #endpoint: Endpoint;
  /** The task of the latest run. A new task's id comes with its first update. */
  #taskId?: string | Promise<string | undefined>;

  constructor(private readonly link: Link) {
    this.#endpoint = new Endpoint(link);
  }

  async *run(request: AgentRequest, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    const last = wireIn(request.messages);
    const fresh: Wire = { contextId: last.contextId, sentId: request.runId };
    const isAnswer = request.trigger === 'answer';
    this.#taskId = last.waits ? last.taskId : undefined;
    if (isAnswer && !partsToSend(request).length) {
      // The user skipped the question, and the task cannot go on without an answer.
      await this.cancel();
      return yield* [keep(fresh), { type: 'run-end', status: 'completed' } as const];
    }
    if (this.#taskId) {
      let hasBegun = false;
      try {
        for await (const event of this.#send(request, { ...fresh, taskId: last.taskId, pause: last.pause }, signal)) {
          hasBegun = true;
          yield event;
        }
        return;
      } catch (thrown) {
        if (hasBegun || !isTaskOver(thrown)) throw thrown;
        // A message can start a new task in the same context. An answer would make no sense there.
        if (isAnswer) {
          for (const { id } of request.answers) yield { type: 'answer-expire', id };
          yield keep(fresh);
          throw thrown;
        }
      }
    }
    yield* this.#send(request, fresh, signal);
  }

  async *resume(
    { turn }: Parameters<NonNullable<AgentConnection['resume']>>[0],
    signal: AbortSignal,
  ): AsyncGenerator<AgentEvent> {
    const wire = wireIn(turn);
    if (!wire.taskId || wire.waits) return;
    this.#taskId = wire.taskId;
    yield* this.#follow(await this.#rejoin(wire, signal), new ResponseReader(wire), signal);
  }

  async cancel(): Promise<void> {
    const id = await this.#taskId;
    if (!id) return;
    await this.#endpoint
      .call('cancel', () => ({ id }), this.link.signal)
      .catch((thrown: unknown) => {
        // Whether the agent can cancel the task is its own affair, once it has been asked.
        if (!(thrown instanceof Failure && /^-\d+$/.test(thrown.error.code))) throw thrown;
      });
  }

  async *#send(request: AgentRequest, wire: Wire, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    const { contextId, taskId } = wire;
    // After Stop, the response stays open until it has named the task to cancel.
    const closer = new AbortController();
    const opening = this.#endpoint.open(
      'stream',
      'send',
      (dialect) => (signal.throwIfAborted(), sendParams(request, { contextId, taskId }, dialect)),
      closer.signal,
    );
    const named = opening.then(
      ({ first }) => (first.type === 'message' ? undefined : first.taskId),
      () => undefined,
    );
    this.#taskId = taskId ?? named;
    signal.addEventListener('abort', () => void named.then(() => closer.abort()));
    yield* this.#follow(await opening, new ResponseReader(wire), signal);
  }

  /** A finished task cannot be subscribed to, so it is fetched. */
  #rejoin({ taskId: id }: Wire, signal: AbortSignal): Promise<Reply> {
    return this.#endpoint.open('subscribe', 'get', () => ({ id }), signal);
  }

  /** Reads a response, and asks for its task again whenever that outlasts a connection. */
  async *#follow(opened: Reply, reader: ResponseReader, signal: AbortSignal): AsyncGenerator<AgentEvent> {
    for (let reply = opened; ;) {
      const due = Date.now() + POLL_MS;
      let isWorthRejoining = reply === opened || reply.isWhole;
      try {
        yield* reader.read(reply.first);
        for await (const update of reply.rest) {
          isWorthRejoining = true;
          yield* reader.read(update);
        }
        yield* reader.close();
      } catch (thrown) {
        if (!hasCode(thrown, 'cut_off')) throw thrown;
      }
      const cutOff = new Failure(ownError('cut_off'));
      if (!reader.wire.taskId || !isWorthRejoining) throw cutOff;
      await new Promise((resolve) => setTimeout(resolve, due - Date.now()));
      // Where a stream broke, that is the fault to report.
      const { isWhole } = reply;
      reply = await this.#rejoin(reader.wire, signal).catch((thrown) => Promise.reject(isWhole ? thrown : cutOff));
    }
  }
}

export default { connect: (link) => new Connection(link) } satisfies DuplexProtocol;
