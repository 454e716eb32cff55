import { Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { AgentRequest } from '../../core/request.js';
import { waitAtMost } from '../../core/util/timers.js';
import { requestIdOf, type ToolPart } from '../../core/transcript.js';
import type { AgentConnection } from '../../protocols/duplex.js';
import type { DuplexProtocol } from '../../protocols/protocol.js';
import { agentFailure } from './agent-failure.js';
import { ClientLink } from './client-link.js';
import type { ChannelContext } from './context.js';
import { ResponseSize } from './response-size.js';
import { watched } from './stall-watch.js';

const CANCEL_TIMEOUT_MS = 3_000;

interface Connected {
  io: ClientLink;
  agent: AgentConnection;
  /** The settings that it was made for. */
  connect: DuplexProtocol['connect'];
  src?: string;
}

/** Runs a conversation's turns through a duplex protocol, and decides when its link ends. */
export class DuplexChannel {
  #connected?: Connected;
  /** Stops reading the present run. */
  #finishRun?: () => void;
  #canceling?: Promise<void>;

  /** Whether a run is being read whose protocol takes decisions in mid-turn. */
  get takesDecisions(): boolean {
    return Boolean(this.#finishRun && this.#connected?.agent.answer);
  }

  /** The events of a new run, or with `resume`, of the response that was arriving before a reload. */
  async *read(
    method: 'run' | 'resume',
    protocol: DuplexProtocol,
    request: AgentRequest,
    context: ChannelContext,
  ): AsyncGenerator<AgentEvent> {
    const { signal, watch, store } = context;
    await this.#canceling;
    signal.throwIfAborted();
    const connected = this.#connect(protocol, context);
    const { io, agent } = connected;
    if (method === 'resume' && !agent.resume) return;

    const run = new AbortController();
    const finish = (afterwards?: () => void): void => {
      if (run.signal.aborted) return;
      this.#finishRun = io.watch = undefined;
      run.abort();
      afterwards?.();
    };
    this.#finishRun = finish;
    // A replay that has shown nothing yet is no run that the user could have stopped.
    const stop = (): void => (store.getSnapshot().running ? this.#cancel(connected) : this.#disconnect(connected));
    signal.addEventListener('abort', () => finish(stop));
    io.watch = watch;
    io.size = new ResponseSize(store.limits.replySize);
    let isFirst = method === 'run';
    try {
      const { turn, branches } = store.getSnapshot();
      const given = { ...request, turn, branches, cwd: context.options.cwd };
      for await (const event of watched(agent[method]?.(given, run.signal) ?? [], watch)) {
        run.signal.throwIfAborted();
        // The bookmark then shows that the server had the request.
        if (isFirst && agent.resume) context.onFirstFrame({ data: '' });
        isFirst = false;
        io.size.addEvent(event);
        if (event.type === 'run-end') finish();
        yield event;
        if (event.type === 'run-end') return;
      }
      throw new Failure(ownError('cut_off'));
    } catch (thrown) {
      throw agentFailure(thrown);
    } finally {
      // After a failure, nobody knows what state the connection is in.
      finish(() => this.#disconnect(connected));
    }
  }

  async sendDecision(
    { answers, answered = [] }: AgentRequest,
    call: ToolPart,
    { watch }: ChannelContext,
  ): Promise<void> {
    const agent = this.#connected?.agent;
    const given = answers.find(({ id }, index) => id === requestIdOf(call) && answered[index]?.id === call.id);
    if (!agent?.answer || !given) throw new Failure(ownError('network'));
    try {
      await watch(Promise.resolve(agent.answer(given.id, given.answer)));
    } catch (thrown) {
      throw agentFailure(thrown);
    }
  }

  /** Ends the link, after any cancellation that is on its way. It cancels no run itself, so one can be resumed. */
  close(): void {
    const connected = this.#connected;
    if (!connected) return;
    connected.io.isMuted = true;
    this.#finishRun?.();
    this.#connected = undefined;
    if (this.#canceling) void this.#canceling.then(() => connected.io.end());
    else connected.io.end();
  }

  #connect(protocol: DuplexProtocol, { options, store }: ChannelContext): Connected {
    const { src } = options;
    const known = this.#connected;
    if (known && known.src === src && known.connect === protocol.connect && !known.io.isBroken) return known;
    this.close();
    if (!src?.trim()) throw new Failure(ownError('no_agent'));
    const io = new ClientLink(options, store, protocol.headers);
    try {
      return (this.#connected = { io, agent: protocol.connect(io.link), connect: protocol.connect, src });
    } catch (thrown) {
      io.end();
      throw thrown;
    }
  }

  /** Unless the protocol cancels the run, its late frames would be read as the next run's, so the link ends. */
  #cancel(connected: Connected): void {
    const disconnect = (): void => this.#disconnect(connected);
    if (!connected.agent.cancel) return disconnect();
    const canceled = (async () => connected.agent.cancel?.())().catch(disconnect);
    this.#canceling = waitAtMost(CANCEL_TIMEOUT_MS, canceled, disconnect).then(() => (this.#canceling = undefined));
  }

  #disconnect(connected: Connected): void {
    if (this.#connected === connected) this.#connected = undefined;
    connected.io.end();
  }
}

export { openLink } from './open-link.js';

export const duplexOf = ({ connections }: { connections: { duplex?: DuplexChannel } }): DuplexChannel =>
  (connections.duplex ??= new DuplexChannel());
