import { agentError, describeThrown, Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { defined, type JsonObject } from '../../core/json/json.js';
import type { Agent, AgentRequest } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import { requestIdOf, type ToolPart } from '../../core/transcript.js';
import { protocolNamed } from '../../protocols/index.js';
import type { Protocol } from '../../protocols/protocol.js';
import type { Bookmark, Extent } from '../resume/bookmark.js';
import type { Frame, Watch } from '../../transports/frames.js';
import { SocketLine } from '../../transports/socket.js';
import { asSent, unseenIn, unsentParts } from '../run/build-request.js';
import { catchUpWith, extendedBy, NOTHING_READ, withUserEdits } from '../resume/catch-up.js';
import { type ChannelContext, type Letter, rejoin, send } from './channels.js';
import { type ClientOptions, type Keeper, keywordIn, valueOf } from '../options.js';
import { ReplyReader } from './read-reply.js';
import { withAnswer } from '../resume/reply-mark.js';
import { watched, watchForStalls } from './stall-watch.js';
import { replays, taps } from '../../core/tap.js';
import type { Toolbox } from '../toolbox.js';
import { wait } from '../../core/timers.js';

/** How long a new message waits for the server to hear that an approval was canceled. */
const CANCEL_TIMEOUT_MS = 3_000;

export interface ConnectionContext {
  options: ClientOptions;
  store: AgentStore;
  toolbox: Toolbox;
  socket: SocketLine;
  keeper?: Keeper;
  onFirstFrame(frame: Frame): void;
  onRead(read: Extent): void;
  turnBody?: JsonObject;
  /** The time before which the server asked for no request. */
  notBefore?: number;
  signal: AbortSignal;
}

export function protocolIn({ protocol }: ClientOptions): Protocol {
  return protocol && typeof protocol === 'object' ? protocol : protocolNamed(protocol);
}

/** Whether each answer is a request of its own, in place of a new run that carries them all. */
export function answersSeparately(options: ClientOptions): boolean {
  try {
    return !options.agent && Boolean(protocolIn(options).encodeAnswer);
  } catch {
    // The request that follows reports the unknown protocol.
    return false;
  }
}

/** The requests of one exchange. It knows where the agent is, and nothing about the life of the run. */
export class Connection {
  readonly #watch: Watch;

  constructor(private readonly context: ConnectionContext) {
    this.#watch = watchForStalls(context.store, context.signal);
  }

  /** Asks the agent, and gives the events of its reply. */
  async *ask(build: () => AgentRequest, trigger: AgentRequest['trigger']): AsyncGenerator<AgentEvent> {
    const { options, store, keeper, signal } = this.context;
    const { agent, transport, src } = options;
    if (!replays.has(store) && !agent && !transport && !src?.trim()) throw new Failure(ownError('no_agent'));
    const waits = [trigger === 'answer' && keeper?.save(), !sendsOnlyNew(options) && keeper?.loadAll()];
    if (waits.some(Boolean)) await Promise.all(waits);
    signal.throwIfAborted();
    const request = await this.#prepare(build());
    let owesResults = store.getParts('tool').some(({ unsent }) => unsent);
    const accept = (): void => {
      if (owesResults && !signal.aborted) store.apply({ type: 'results-accept' });
      owesResults = false;
    };
    let read = NOTHING_READ;
    for await (const event of agent ? this.#askOwn(agent, request) : this.#askServer(request)) {
      if (event.type !== 'run-end' || event.status !== 'failed') accept();
      if (!signal.aborted) this.context.onRead((read = extendedBy(read, event)));
      yield event;
    }
    if (agent) accept();
  }

  /** Sends the answer to one approval as a request of its own, and gives the events of the reply, if it has any. */
  async *answer(bare: AgentRequest, call: ToolPart): AsyncGenerator<AgentEvent> {
    const receipt = receiptFor(call);
    await this.context.keeper?.save();
    let isAccepted = false;
    for await (const event of this.#send(await this.#prepare(bare), call)) {
      if (!isAccepted) yield receipt;
      isAccepted = true;
      if (event.type !== receipt.type) yield event;
    }
    if (!isAccepted) yield receipt;
  }

  /** The events of a reply that was begun before a reload, from its start. None unless the server has it all. */
  async *resume(request: AgentRequest, bookmark: Bookmark): AsyncGenerator<AgentEvent> {
    const { options, store, signal } = this.context;
    const { first, answers: [...answers] = [], read: _read, ...place } = bookmark;
    if (options.agent) return;
    const protocol = protocolIn(options);
    const createReader = readerMaker(protocol, { ...request, body: { ...(await valueOf(options.body)) } }, store);
    const hasCaughtUp = catchUpWith(bookmark, store);
    let read = NOTHING_READ;
    // That there is a reply shows that its request arrived, whether or not that was written down.
    let held: AgentEvent[] | undefined = [{ type: 'reply-reset', ...place }, { type: 'results-accept' }];
    // The first event is put on record only once it is known to be this reply's.
    let opening = first;
    const context = {
      ...this.context,
      protocol,
      watch: this.#watch,
      onFirstFrame: (frame: Frame) => (opening = frame),
    };
    for await (const event of rejoin(createReader, first, context)) {
      read = extendedBy(read, event);
      held?.push(...withAnswer(event, answers));
      if (held && !hasCaughtUp(event, read)) continue;
      signal.throwIfAborted();
      if (held && opening) this.context.onFirstFrame(opening);
      this.context.onRead(read);
      yield* held ? withUserEdits(held, store) : withAnswer(event, answers);
      held = undefined;
    }
    if (held && read !== NOTHING_READ) throw new Failure(ownError('cut_off'));
  }

  /** Waits for as long as the server asked, then adds what the host has to say. */
  async #prepare(bare: AgentRequest): Promise<AgentRequest> {
    const { options, store, toolbox, turnBody, notBefore: until = 0, signal } = this.context;
    if (replays.has(store)) throw new Failure(ownError('replay'));
    if (until > Date.now()) {
      store.apply({ type: 'run-delay', delay: { reason: 'held', until } });
      // Timers run a little early at times.
      while (until > Date.now()) await wait(until - Date.now(), signal);
      store.apply({ type: 'run-delay' });
    }
    const [body, context = [], tools] = await Promise.all([
      valueOf(options.body),
      valueOf(options.context),
      toolbox.declare(),
    ]);
    signal.throwIfAborted();
    return defined({
      ...bare,
      unseen: sendsOnlyNew(options) ? unseenIn(bare) : undefined,
      model: options.model?.trim() || undefined,
      instructions: options.instructions || undefined,
      maxTokens: tokenLimitIn(options.maxTokens),
      tools,
      context,
      body: { ...body, ...turnBody },
    });
  }

  async *#askOwn(agent: Agent, request: AgentRequest): AsyncGenerator<AgentEvent> {
    try {
      yield* watched(agent(request, this.context.signal), this.#watch);
    } catch (thrown) {
      if (thrown instanceof Failure) throw thrown;
      const { code } = Object(thrown) as { code?: unknown };
      throw new Failure(agentError(describeThrown(thrown), typeof code === 'string' ? code : undefined));
    }
  }

  async *#askServer(request: AgentRequest): AsyncGenerator<AgentEvent> {
    if (protocolIn(this.context.options).encodeAnswer) await this.#sendCancellations(request);
    yield* this.#send(request);
  }

  /** The server may have dropped these approvals by itself, so a failure here must not hold up the new message. */
  async #sendCancellations(request: AgentRequest): Promise<void> {
    const { store } = this.context;
    const cancel = async (call: ToolPart): Promise<void> => {
      const done = new AbortController();
      const signal = AbortSignal.any([this.context.signal, done.signal, AbortSignal.timeout(CANCEL_TIMEOUT_MS)]);
      // Its reply is of no interest, so it gets a socket of its own, and is closed at the first sign of life.
      const reply = this.#send(request, call, { signal, socket: new SocketLine() });
      await reply.next();
      if (!signal.aborted) store.apply(receiptFor(call));
      done.abort();
      await reply.next();
    };
    const calls = unsentParts(store).filter((part) => part.type === 'tool');
    await Promise.allSettled(calls.map(cancel));
  }

  #send(request: AgentRequest, answered?: ToolPart, overrides?: Partial<ChannelContext>): AsyncGenerator<AgentEvent> {
    const protocol = protocolIn(this.context.options);
    const { store, options } = this.context;
    const letter: Letter = {
      receipt: answered && receiptFor(answered),
      kind: answered ? 'answer' : request.trigger === 'answer' ? 'follow-up' : 'request',
      body: answered ? (protocol.encodeAnswer?.(request, asSent(answered)) ?? {}) : protocol.encode(request),
      createReader: readerMaker(protocol, request, store, Boolean(answered)),
    };
    for (const tap of taps.get(store) ?? []) tap.request(options.src, letter.body);
    // The bookmark is for the reply to a request, and not for that to an answer.
    const unmarked = answered && { onFirstFrame: () => undefined };
    return send(letter, { ...this.context, protocol, watch: this.#watch, ...unmarked, ...overrides });
  }
}

const readerMaker =
  (protocol: Protocol, request: AgentRequest, store: AgentStore, mayBeEmpty = false) =>
  (): ReplyReader =>
    new ReplyReader(protocol, protocol.createDecoder(request, store.limits), store.limits, mayBeEmpty, () =>
      taps.get(store),
    );

const sendsOnlyNew = ({ history }: ClientOptions): boolean => keywordIn(history) === 'new';

const receiptFor = (call: ToolPart): AgentEvent => ({ type: 'answer-accept', id: requestIdOf(call) });

function tokenLimitIn(value: number | undefined): number | undefined {
  if (value == null || (Number.isInteger(value) && value > 0)) return value ?? undefined;
  throw new Error('"max-tokens" must be a whole number above 0.');
}
