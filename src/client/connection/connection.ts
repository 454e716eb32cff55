import { Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Agent, AgentRequest } from '../../core/request.js';
import { replays, taps } from '../../core/tap.js';
import { requestIdOf, type ToolPart } from '../../core/transcript.js';
import type { AnyProtocol, RequestProtocol } from '../../protocols/protocol.js';
import type { RawFrame } from '../../transports/frames.js';
import { type ClientOptions, type Keeper, keywordIn, valueOf } from '../options.js';
import type { Bookmark, Extent } from '../resume/bookmark.js';
import { extendedBy, NOTHING_READ } from '../resume/extent.js';
import type * as resume from '../resume/resume.js';
import { asSent, unsentParts } from '../run/build-request.js';
import { agentFailure } from './agent-failure.js';
import type { ChannelContext, OutgoingRequest } from './context.js';
import type { DuplexChannel } from './duplex-channel.js';
import { responseFrom, sendOverHttp } from './http-channel.js';
import { loadProtocol, loadService } from './loading.js';
import { OpenConnections } from './open-connections.js';
import { prepareRequest, type RequestContext, sendsOnlyNew } from './prepare-request.js';
import { ResponseReader } from './response-reader.js';
import { watched, watchForStalls } from './stall-watch.js';
import type * as twoWay from './two-way.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    resume: typeof resume;
    'two-way': typeof twoWay;
  }
}

/** How long a new message waits for the server to hear that an approval was canceled. */
const CANCEL_TIMEOUT_MS = 3_000;

export interface ConnectionContext extends RequestContext {
  connections: OpenConnections;
  keeper?: Keeper;
  onFirstFrame(frame: RawFrame): void;
  onRead(read: Extent): void;
}

type Context = ConnectionContext & ChannelContext;

const isHttp = ({ transport, src }: ClientOptions): boolean => !transport && !/^\s*wss?:/i.test(src ?? '');

const receiptFor = (call: ToolPart): AgentEvent => ({ type: 'answer-accept', id: requestIdOf(call) });

/** The requests of one exchange. It knows where the agent is, and nothing about the life of the run. */
export class Connection {
  readonly #context: Context;

  constructor(context: ConnectionContext) {
    this.#context = { ...context, watch: watchForStalls(context.store, context.signal) };
  }

  /** Sends a request to the agent, and gives the events of its response. */
  async *ask(build: () => AgentRequest, trigger: AgentRequest['trigger']): AsyncGenerator<AgentEvent> {
    const { options, store, keeper, signal, onRead } = this.#context;
    const { agent, transport, src } = options;
    if (!replays.has(store) && !agent && !transport && !src?.trim()) throw new Failure(ownError('no_agent'));
    const waits = [trigger === 'answer' && keeper?.save(), !sendsOnlyNew(options) && keeper?.loadAll()];
    if (waits.some(Boolean)) await Promise.all(waits);
    signal.throwIfAborted();
    const request = await prepareRequest(build(), this.#context);
    let hasUnsentResults = store.getParts('tool').some(({ unsent }) => unsent);
    const markResultsSent = (): void => {
      if (hasUnsentResults && !signal.aborted) store.apply({ type: 'results-accept' });
      hasUnsentResults = false;
    };
    let read = NOTHING_READ;
    for await (const event of agent ? this.#askFunction(agent, request) : this.#askServer(request)) {
      if (event.type !== 'run-end' || event.status !== 'failed') markResultsSent();
      if (!signal.aborted) onRead((read = extendedBy(read, event)));
      yield event;
    }
    if (agent) markResultsSent();
  }

  /** Sends the decision on one approval by itself, and gives the events of the response, if it has any. */
  async *answer(unprepared: AgentRequest, call: ToolPart): AsyncGenerator<AgentEvent> {
    const receipt = receiptFor(call);
    await this.#context.keeper?.save();
    const request = await prepareRequest(unprepared, this.#context);
    const protocol = await this.#loadProtocol();
    if ('connect' in protocol) {
      await (await this.#loadDuplex()).sendDecision(request, asSent(call), this.#context);
      return yield receipt;
    }
    let isAccepted = false;
    for await (const event of send(protocol, request, this.#context, call)) {
      if (!isAccepted) yield receipt;
      isAccepted = true;
      if (event.type !== receipt.type) yield event;
    }
    if (!isAccepted) yield receipt;
  }

  /** The events of a response that began before a reload, from its start. None unless the server has it all. */
  async *resume(unprepared: AgentRequest, bookmark: Bookmark): AsyncGenerator<AgentEvent> {
    const { options, store, watch } = this.#context;
    if (options.agent) return;
    const [protocol, { catchUp, readAgain }, body] = await Promise.all([
      this.#loadProtocol(),
      loadService('resume', watch),
      valueOf(options.body),
    ]);
    const request = { ...unprepared, body: { ...body } };
    if ('connect' in protocol) {
      if (/^(off|false)$/.test(keywordIn(options.resume))) return;
      const duplex = await this.#loadDuplex();
      yield* catchUp(bookmark, this.#context, (context) => duplex.read('resume', protocol, request, context));
    } else if (isHttp(options)) {
      const createReader = (): ResponseReader => new ResponseReader(protocol, request, store);
      yield* catchUp(bookmark, this.#context, (context) =>
        readAgain(responseFrom(options.src ?? '', createReader, { ...context, protocol }), bookmark.first),
      );
    }
  }

  async #loadProtocol(): Promise<AnyProtocol> {
    const { options, signal, watch } = this.#context;
    // Both load in one round trip.
    if (!isHttp(options)) prefetch(lookup('services', 'two-way'));
    const protocol = await loadProtocol(options.protocol, watch);
    signal.throwIfAborted();
    return protocol;
  }

  async #loadDuplex(): Promise<DuplexChannel> {
    const { DuplexChannel } = await loadService('two-way', this.#context.watch);
    return (this.#context.connections.duplex ??= new DuplexChannel());
  }

  async *#askFunction(agent: Agent, request: AgentRequest): AsyncGenerator<AgentEvent> {
    try {
      yield* watched(agent(request, this.#context.signal), this.#context.watch);
    } catch (thrown) {
      throw agentFailure(thrown);
    }
  }

  async *#askServer(request: AgentRequest): AsyncGenerator<AgentEvent> {
    const protocol = await this.#loadProtocol();
    if ('connect' in protocol) return yield* (await this.#loadDuplex()).read('run', protocol, request, this.#context);
    this.#context.connections.duplex?.close();
    if (protocol.encodeAnswer) await sendCancellations(protocol, request, this.#context);
    yield* send(protocol, request, this.#context);
  }
}

/** The server may have dropped these approvals by itself, so a failure here must not hold up the new message. */
async function sendCancellations(protocol: RequestProtocol, request: AgentRequest, context: Context): Promise<void> {
  const { store } = context;
  const cancel = async (call: ToolPart): Promise<void> => {
    const done = new AbortController();
    const signal = AbortSignal.any([context.signal, done.signal, AbortSignal.timeout(CANCEL_TIMEOUT_MS)]);
    // Its response is of no interest, so it gets a socket of its own, and is closed at the first sign of life.
    const response = send(protocol, request, { ...context, signal, connections: new OpenConnections() }, call);
    await response.next();
    if (!signal.aborted) store.apply(receiptFor(call));
    done.abort();
    await response.next();
  };
  await Promise.allSettled(
    unsentParts(store)
      .filter((part) => part.type === 'tool')
      .map(cancel),
  );
}

/** Sends a request, or the decision on a call, by the channel that the settings choose. */
async function* send(
  protocol: RequestProtocol,
  request: AgentRequest,
  base: Context,
  decided?: ToolPart,
): AsyncGenerator<AgentEvent> {
  const { store, options, connections, watch } = base;
  const outgoing: OutgoingRequest = {
    receipt: decided && receiptFor(decided),
    kind: decided ? 'decision' : request.trigger === 'answer' ? 'follow-up' : 'request',
    body: decided ? (protocol.encodeAnswer?.(request, asSent(decided)) ?? {}) : protocol.encode(request),
    createReader: () => new ResponseReader(protocol, request, store, Boolean(decided)),
  };
  for (const tap of taps.get(store) ?? []) tap.request(options.src, outgoing.body);
  // The bookmark is for the response to a request, and not for that to a decision.
  const context = { ...base, protocol, ...(decided && { onFirstFrame: () => undefined }) };
  if (isHttp(options)) return yield* sendOverHttp(outgoing, context);
  const { sendOverSocket, sendOverTransport, TurnSocket } = await loadService('two-way', watch);
  base.signal.throwIfAborted();
  yield* options.transport
    ? sendOverTransport(options.transport, outgoing, context)
    : sendOverSocket((connections.socket ??= new TurnSocket()), outgoing, context);
}
