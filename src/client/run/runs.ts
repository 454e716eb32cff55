import { errorFrom, ownError } from '../../core/errors.js';
import type { AgentEvent, Answer, RunEnd } from '../../core/events.js';
import { afterPatches } from '../../core/reducers/data.js';
import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { AgentRequest, TurnBody } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import { replays } from '../../core/store/tap.js';
import type { Approval, QuestionPart, ToolPart } from '../../core/transcript.js';
import { Connection } from '../connection/connection.js';
import { whenProtocolLoaded } from '../connection/loading.js';
import { OpenConnections } from '../connection/open-connections.js';
import type { ClientOptions, Keeper, RunResult } from '../options.js';
import type { Bookmark } from '../resume/bookmark.js';
import { BookmarkTracker } from '../resume/bookmark-tracker.js';
import type { CallContext } from '../tool-services.js';
import type { Toolbox } from '../toolbox.js';
import { buildRequest, unsentParts } from './build-request.js';
import { COMPLETED, Exchange } from './exchange.js';
import { Gate } from './gate.js';
import { Outbox } from './outbox.js';
import { RunState } from './run-state.js';

/** The client, whose `keeper` and `onRunEnd` may be replaced at any time. */
interface Owner {
  readonly options: ClientOptions;
  readonly store: AgentStore;
  readonly toolbox: Toolbox;
  readonly keeper?: Keeper;
  readonly onRunEnd?: (result: RunResult) => void;
}

/** A connection that makes requests, and the exchange that reads their responses. Aborting the exchange closes both. */
interface Channel {
  exchange: Exchange;
  connection: Connection;
}

/** Decides what a client does next: send a request, run the page's tools, or end the run. `RunState` has the states. */
export class Runs {
  /** Extra body fields for the requests of this turn. */
  turnBody?: TurnBody;
  /** A request that fails before this time is reported only then. */
  suppressErrorsUntil = 0;
  readonly state: RunState;
  readonly mark: BookmarkTracker;
  readonly outbox: Outbox;
  readonly #store: AgentStore;
  readonly #gate: Gate;
  readonly #connections = new OpenConnections();
  /** The latest one. It can outlast its run, since a server may go on after its finishing event. */
  #channel?: Channel;
  /** Automatic follow-ups since the user last acted. */
  #rounds = 0;
  /** When the server's `Retry-After` ends. It is kept here because an answer clears the error that held it. */
  #notBefore?: number;

  constructor(private readonly client: Owner) {
    const store = (this.#store = client.store);
    this.state = new RunState(store, (result) => client.onRunEnd?.(result));
    this.mark = new BookmarkTracker(store);
    this.outbox = new Outbox(store);
    this.#gate = new Gate(store);
    let { id } = store.getHead();
    store.onEvent(({ type }) => {
      // The server at the other end knows only the version that was shown.
      if (type === 'branch') this.#connections.close();
      if (type !== 'restore' && type !== 'thread-update') return;
      const previous = id;
      ({ id } = store.getHead());
      if (type !== 'restore') return;
      // What was kept for the next request must not go to another conversation.
      this.#connections.close();
      this.outbox.clear();
      this.mark.bookmark = undefined;
      if (id !== previous) this.turnBody = undefined;
    });
  }

  start(trigger: AgentRequest['trigger'], fields?: Partial<AgentRequest>): Promise<RunResult> {
    return this.#begin('start', (channel) => this.#ask(channel, trigger, fields));
  }

  answer(part: ToolPart | QuestionPart, { id, local }: Approval, answer: Answer): Promise<RunResult> {
    const isLast = this.#store.getSnapshot().waiting.length === 1;
    const isSeparate = part.type === 'tool' && !local && this.#connections.answersSeparately(this.client.options);
    this.#gate.recordDecision(part, answer);
    if (!local) this.outbox.add({ id, answer });
    this.#notBefore = this.#store.getSnapshot().error?.retryAt;
    this.#store.apply({ type: 'answer', id, answer });
    if (isSeparate) return this.#answerSeparately(id, answer);
    if (this.state.isLive || !isLast) return this.state.result();
    this.client.toolbox.refresh();
    if (!local && !this.#dueCalls.length) return this.start('answer');
    return this.#begin('startTools', ({ exchange }) => void this.#followUp(exchange.signal, COMPLETED));
  }

  resume(bookmark: Bookmark, isPassiveTab?: boolean): void {
    if (this.state.isLive) return;
    this.mark.bookmark = bookmark;
    // A paused response has no more events until its approval is answered, and another tab may be holding it open.
    if (
      this.#store.getSnapshot().waiting.length &&
      (isPassiveTab || this.#connections.answersSeparately(this.client.options))
    )
      return;
    const { exchange, connection } = this.#openChannel();
    // Whether a waiting approval has paused the response depends on the protocol.
    const loading = this.#store.getSnapshot().waiting.length && whenProtocolLoaded(this.client.options);
    if (loading)
      loading.then(
        () => exchange.signal.aborted || this.resume(bookmark),
        () => undefined,
      );
    else void exchange.read(connection.resume(buildRequest(this.#store, 'retry'), bookmark));
  }

  stop(): void {
    this.#channel?.exchange.abort();
    if (this.state.isLive || this.#store.getSnapshot().waiting.length)
      this.#end({ type: 'run-end', status: 'interrupted' });
  }

  suspend(): void {
    // Closed first, so that a duplex protocol does not take the abort for a Stop.
    this.#connections.close();
    this.#channel?.exchange.abort();
    if (this.state.isLive) this.stop();
  }

  /** Called before a new user message or another branch. */
  abortActiveRun(): void {
    // A listener may start another run when this one stops.
    while (this.state.isLive) this.stop();
    this.#channel?.exchange.abort();
    this.outbox.clear();
  }

  get #dueCalls(): ToolPart[] {
    return (!replays.has(this.#store) && this.client.toolbox.calls?.due) || [];
  }

  #begin(
    transition: 'start' | 'startTools',
    work: (channel: Channel) => void,
    bookmark?: Bookmark,
  ): Promise<RunResult> {
    const channel = this.#openChannel();
    this.#rounds = 0;
    this.mark.bookmark = bookmark;
    const result = this.state[transition]();
    if (!channel.exchange.signal.aborted) work(channel);
    return result;
  }

  #openChannel(): Channel {
    const { options, store, toolbox, keeper } = this.client;
    this.#channel?.exchange.abort();
    const exchange: Exchange = new Exchange({
      loadFor: (event) => store.loadFor?.(event, exchange.signal),
      receive: (event) => this.#receive(exchange, event),
      isPaused: () => store.status === 'waiting_confirmation' && this.#connections.answersSeparately(options),
      errorDelay: () => this.suppressErrorsUntil - Date.now(),
      settle: (outcome) => this.#settle(exchange, outcome),
    });
    // A run never writes into a conversation that was opened after it began.
    const unsubscribe = store.onEvent(({ type }) => {
      if (type !== 'restore') return;
      exchange.abort();
      this.state.abandon();
    });
    exchange.signal.addEventListener('abort', unsubscribe);
    const connection = new Connection({
      options,
      store,
      toolbox,
      connections: this.#connections,
      keeper,
      onFirstFrame: (first) => this.mark.noteFirst(first),
      onRead: (read) => this.mark.noteRead(read),
      turnBody: this.turnBody,
      notBefore: store.getSnapshot().error?.retryAt ?? this.#notBefore,
      signal: exchange.signal,
    });
    return (this.#channel = { exchange, connection });
  }

  #ask({ exchange, connection }: Channel, trigger: AgentRequest['trigger'], fields?: Partial<AgentRequest>): void {
    this.outbox.markPosted();
    this.mark.begin();
    const build = (): AgentRequest => ({ ...buildRequest(this.#store, trigger), ...fields });
    void exchange.read(connection.ask(build, trigger));
  }

  /** For a protocol in which each decision is a request of its own. */
  #answerSeparately(id: string, answer: Answer): Promise<RunResult> {
    const { isLive } = this.state;
    this.mark.noteAnswer(id, answer);
    return new Promise((resolve) => {
      const post = (): void => {
        const call = this.#store.getParts('tool').findLast(({ approval }) => approval?.id === id);
        if (!call || !this.#channel) return;
        const { exchange, connection } = this.#channel;
        this.outbox.markPosted();
        const request = buildRequest(this.#store, 'answer');
        const reread = isLive ? undefined : connection.resume.bind(connection, request);
        void exchange.read(this.mark.follow(connection.answer(request, call), reread), (error) => {
          if (this.outbox.isUnsent(id)) this.mark.forgetAnswer(id);
          this.outbox.refuse(id, error);
          resolve({ status: 'failed', error });
        });
      };
      if (isLive && !this.state.queue(post)) post();
      void (isLive ? this.state.result() : this.#begin('start', post, this.mark.bookmark)).then(resolve);
    });
  }

  #receive(exchange: Exchange, event: AgentEvent): void {
    if (!this.state.isLive) {
      // A response is being resumed, or a connection that stayed open after its finishing event has more events.
      const isResumed = event.type === 'reply-reset';
      if (!isResumed && unsentParts(this.#store).length) return exchange.abort();
      void this.state.start();
    }
    const notes = peek(lookup('services', 'edit-notes'));
    if (!exchange.signal.aborted) this.#store.apply(notes?.withoutEditNotes(event, this.#store) ?? event);
  }

  #settle(exchange: Exchange, end: RunEnd): void {
    if (!this.state.isLive) return;
    const { toolbox } = this.client;
    const outcome = afterPatches(end, this.#store.getSnapshot().error);
    if (outcome.status === 'failed') this.mark.forgetAnswer(this.outbox.fail(outcome.error));
    if (outcome.status !== 'completed') return this.#end(outcome);
    this.mark.bookmark = undefined;
    // No tool runs from a response that was refused or cut short.
    if (outcome.cutBy) return this.#end(outcome);
    toolbox.refresh();
    if (this.#channel?.exchange !== exchange || !this.state.runTools()) return;
    // The tools may have been set while the response was arriving.
    const loading = toolbox.whenLoaded();
    const { signal } = loading || this.#dueCalls.length ? this.#openChannel().exchange : exchange;
    if (!loading) return void this.#followUp(signal, outcome);
    loading.then(
      () => void (signal.aborted || this.#followUp(signal, outcome)),
      (thrown: unknown) => signal.aborted || this.#end({ type: 'run-end', status: 'failed', error: errorFrom(thrown) }),
    );
  }

  /** Runs the page's tools, and then sends another request if there is anything to tell the agent. */
  async #followUp(signal: AbortSignal, outcome: RunEnd): Promise<void> {
    const { calls } = this.client.toolbox;
    const { toolRounds: limit } = this.#store.limits;
    if ((outcome.paused || this.#dueCalls.length) && ++this.#rounds > limit) {
      return this.#end({ type: 'run-end', status: 'failed', error: ownError('too_many_rounds', { limit }) });
    }
    const context: CallContext = {
      signal,
      mayRun: (call, tool) => this.#gate.mayRun(call, tool),
      save: () => this.client.keeper?.save(),
    };
    // The user may approve further calls while these run.
    for (let due; (due = this.#dueCalls).length;) {
      await calls?.run(due, context);
      if (signal.aborted) return;
    }
    const { queued } = this.state;
    const hasNews = outcome.paused || this.outbox.isDue || calls?.haveResults;
    if (!queued.length && (!hasNews || this.#store.getSnapshot().waiting.length)) return this.#end(outcome);
    const channel = this.#openChannel();
    if (!this.state.request()) return;
    if (!queued.length) this.#ask(channel, 'answer');
    for (const post of queued) post();
  }

  #end(outcome: RunEnd): void {
    const waits = outcome.status === 'completed' && !outcome.cutBy && this.#store.getSnapshot().waiting.length > 0;
    this.#notBefore = undefined;
    if (!waits) this.#connections.release();
    this.state.end(outcome, waits ? 'waiting_confirmation' : outcome.status);
  }
}
