import { ownError } from '../../core/errors.js';
import type { AgentEvent, Answer, RunEnd } from '../../core/events.js';
import { defined, type JsonObject } from '../../core/json/json.js';
import { afterPatches } from '../../core/reducers/data.js';
import type { AgentRequest } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import type { Approval, QuestionPart, ToolPart } from '../../core/transcript.js';
import type { Bookmark } from '../resume/bookmark.js';
import { SocketLine } from '../../transports/socket.js';
import { buildRequest, unsentParts } from './build-request.js';
import type { AgentClient } from '../client.js';
import { answersSeparately, Connection } from '../connection/connection.js';
import { withoutEditNotes } from './edit-notes.js';
import { COMPLETED, Exchange } from './exchange.js';
import { Gate } from './gate.js';
import type { RunResult } from '../options.js';
import { Outbox } from './outbox.js';
import { PageCalls } from '../page-calls.js';
import { ReplyMark } from '../resume/reply-mark.js';

/** Takes a client's runs, one at a time, through the phases that `core/life-cycle.ts` names. */
export class Runs {
  turnBody?: JsonObject;
  readonly mark: ReplyMark;
  readonly outbox: Outbox;
  /** Until then, a request that fails is not reported. */
  doubtUntil = 0;
  readonly #store: AgentStore;
  readonly #gate: Gate;
  readonly #pageCalls: PageCalls;
  readonly #socket = new SocketLine();
  #exchange?: Exchange;
  #connection?: Connection;
  #rounds = 0;
  /** The end of a pause that the server asked for, in an error that an answer has cleared. */
  #notBefore?: number;
  /** Those who wait for the live run. There is no live run without it. */
  #waiters?: ((result: RunResult) => void)[];
  /** While the page's tools work: the answers to post, as requests of their own, once they are done. */
  #deferred?: ((exchange: Exchange) => void)[];

  constructor(private readonly client: Pick<AgentClient, 'options' | 'store' | 'toolbox' | 'keeper' | 'onRunEnd'>) {
    this.#store = client.store;
    this.mark = new ReplyMark(client.store);
    this.outbox = new Outbox(client.store);
    this.#gate = new Gate(client.store);
    this.#pageCalls = new PageCalls(client.store, client.toolbox, this.#gate, () => client.keeper?.save());
    // What a run that has ended left for its next request is not for another conversation.
    let { id } = client.store.getHead();
    client.store.onEvent(({ type }) => {
      // The server at the other end knows only the version that was on show.
      if (type === 'branch') this.#socket.close();
      if (type !== 'restore' && type !== 'thread-update') return;
      const previous = id;
      ({ id } = client.store.getHead());
      if (type !== 'restore') return;
      this.#socket.close();
      this.outbox.clear();
      this.mark.bookmark = undefined;
      if (id !== previous) this.turnBody = undefined;
    });
  }

  get isLive(): boolean {
    return Boolean(this.#waiters);
  }

  start(trigger: AgentRequest['trigger'], fields?: Partial<AgentRequest>): Promise<RunResult> {
    return this.#run((exchange) => this.#ask(exchange, trigger, fields));
  }

  answer(part: ToolPart | QuestionPart, { id, local }: Approval, answer: Answer): Promise<RunResult> {
    const isLast = this.#store.getSnapshot().waiting.length === 1;
    const isSeparate = part.type === 'tool' && !local && answersSeparately(this.client.options);
    this.#gate.note(part, answer);
    if (!local) this.outbox.add({ id, answer });
    this.#notBefore = this.#store.getSnapshot().error?.retryAt;
    this.#store.apply({ type: 'answer', id, answer });
    if (isSeparate) return this.#answerSeparately(id, answer);
    if (this.#waiters || !isLast) return this.result();
    this.client.toolbox.refresh();
    if (!local && !this.#pageCalls.due.length) return this.start('answer');
    return this.#run((exchange) => void this.#goOn(exchange, COMPLETED), true);
  }

  resume(bookmark: Bookmark, isOnlooker?: boolean): void {
    if (this.#waiters) return;
    this.mark.bookmark = bookmark;
    // A paused reply has no news until its approval is answered, and another tab may be holding it open.
    if (this.#store.getSnapshot().waiting.length && (isOnlooker || answersSeparately(this.client.options))) return;
    const exchange = this.#newExchange();
    if (this.#connection) void exchange.read(this.#connection.resume(buildRequest(this.#store, 'retry'), bookmark));
  }

  stop(): void {
    this.#exchange?.abort();
    if (this.#waiters || this.#store.getSnapshot().waiting.length)
      this.#end({ type: 'run-end', status: 'interrupted' });
  }

  suspend(): void {
    this.#exchange?.abort();
    if (this.#waiters) this.stop();
    this.#socket.close();
  }

  /** Clears the way for a new question or another branch. */
  makeWay(): void {
    // Whoever hears of the stop may start a run in turn.
    while (this.#waiters) this.stop();
    this.#exchange?.abort();
    this.outbox.clear();
  }

  /** The outcome of the live run, or else the present state. */
  result(): Promise<RunResult> {
    const waiters = this.#waiters;
    if (waiters) return new Promise((resolve) => waiters.push(resolve));
    return Promise.resolve(resultIn(this.#store));
  }

  #run(start: (exchange: Exchange) => void, inPage?: boolean, bookmark?: Bookmark): Promise<RunResult> {
    const exchange = this.#newExchange();
    this.#waiters = [];
    this.#rounds = 0;
    this.mark.bookmark = bookmark;
    const result = this.result();
    this.#store.apply(defined({ type: 'run-start', inPage: inPage || undefined }));
    if (!exchange.signal.aborted) start(exchange);
    return result;
  }

  #newExchange(): Exchange {
    this.#exchange?.abort();
    this.#deferred = undefined;
    const exchange = new Exchange({
      receive: (event) => this.#receive(exchange, event),
      isPaused: () => this.#store.status === 'waiting_confirmation' && answersSeparately(this.client.options),
      doubtsFor: () => this.doubtUntil - Date.now(),
      settle: (outcome) => this.#settle(exchange, outcome),
    });
    // A run never writes into a conversation that was opened after it began.
    const unsubscribe = this.#store.onEvent(({ type }) => {
      if (type !== 'restore') return;
      exchange.abort();
      const waiters = this.#waiters;
      this.#waiters = undefined;
      this.#announce(waiters, { status: 'interrupted' });
    });
    exchange.signal.addEventListener('abort', unsubscribe);
    this.#connection = new Connection({
      options: this.client.options,
      store: this.#store,
      toolbox: this.client.toolbox,
      socket: this.#socket,
      keeper: this.client.keeper,
      onFirstFrame: (first) => this.mark.noteFirst(first),
      onRead: (read) => this.mark.noteRead(read),
      turnBody: this.turnBody,
      notBefore: this.#store.getSnapshot().error?.retryAt ?? this.#notBefore,
      signal: exchange.signal,
    });
    return (this.#exchange = exchange);
  }

  #ask(exchange: Exchange, trigger: AgentRequest['trigger'], fields?: Partial<AgentRequest>): void {
    this.outbox.notePosted();
    this.mark.begin();
    const build = (): AgentRequest => ({ ...buildRequest(this.#store, trigger), ...fields });
    if (this.#connection) void exchange.read(this.#connection.ask(build, trigger));
  }

  #answerSeparately(id: string, answer: Answer): Promise<RunResult> {
    const live = this.#waiters && this.#exchange;
    this.mark.noteAnswer(id, answer);
    return new Promise((resolve) => {
      const start = (exchange: Exchange): void => {
        const call = this.#store.getParts('tool').findLast(({ approval }) => approval?.id === id);
        const connection = this.#connection;
        if (!call || !connection) return;
        this.outbox.notePosted();
        const request = buildRequest(this.#store, 'answer');
        const reread = live ? undefined : connection.resume.bind(connection, request);
        void exchange.read(this.mark.follow(connection.answer(request, call), reread), (error) => {
          if (this.outbox.isUnsent(id)) this.mark.forgetAnswer(id);
          this.outbox.refuse(id, error);
          resolve({ status: 'failed', error });
        });
      };
      if (live && !this.#deferred?.push(start)) start(live);
      void (live ? this.result() : this.#run(start, false, this.mark.bookmark)).then(resolve);
    });
  }

  #receive(exchange: Exchange, event: AgentEvent): void {
    if (!this.#waiters) {
      // A reply is read again, or a connection that stayed open after its finishing event has more to say.
      const isResumed = event.type === 'reply-reset';
      if (!isResumed && unsentParts(this.#store).length) return exchange.abort();
      this.#waiters = [];
      this.#store.apply({ type: 'run-start' });
    }
    if (!exchange.signal.aborted) this.#store.apply(withoutEditNotes(event, this.#store));
  }

  #settle(exchange: Exchange, end: RunEnd): void {
    if (!this.#waiters) return;
    const outcome = afterPatches(end, this.#store.getSnapshot().error);
    if (outcome.status === 'failed') this.mark.forgetAnswer(this.outbox.fail(outcome.error));
    if (outcome.status !== 'completed') return this.#end(outcome);
    this.mark.bookmark = undefined;
    // No tool runs from a reply that was refused or cut short.
    if (outcome.cutBy) return this.#end(outcome);
    const waiters = this.#waiters;
    this.client.toolbox.refresh();
    this.#store.apply({ type: 'reply-end' });
    if (this.#waiters !== waiters) return;
    void this.#goOn(this.#pageCalls.due.length ? this.#newExchange() : exchange, outcome);
  }

  /** After a complete reply: runs the page's tools, then asks again if the agent has something to hear. */
  async #goOn({ signal }: Exchange, outcome: RunEnd): Promise<void> {
    const calls = this.#pageCalls;
    const { toolRounds: limit } = this.#store.limits;
    if ((outcome.paused || calls.due.length) && ++this.#rounds > limit) {
      return this.#end({ type: 'run-end', status: 'failed', error: ownError('too_many_rounds', { limit }) });
    }
    const deferred: ((exchange: Exchange) => void)[] = (this.#deferred = []);
    // The user may approve further calls while these run.
    for (let due; (due = calls.due).length;) {
      await calls.run(due, signal);
      if (signal.aborted) return;
    }
    this.#deferred = undefined;
    const hasNews = outcome.paused || this.outbox.isDue || calls.haveResults;
    if (!deferred.length && (!hasNews || this.#store.getSnapshot().waiting.length)) return this.#end(outcome);
    const exchange = this.#newExchange();
    this.#store.apply({ type: 'run-continue' });
    if (exchange.signal.aborted) return;
    if (!deferred.length) this.#ask(exchange, 'answer');
    for (const post of deferred) post(exchange);
  }

  #end(outcome: RunEnd): void {
    const waiters = this.#waiters;
    const waits = outcome.status === 'completed' && !outcome.cutBy && this.#store.getSnapshot().waiting.length > 0;
    // Cleared first, because a subscriber may start the next run as soon as it sees this one end.
    this.#waiters = this.#notBefore = undefined;
    if (!waits) this.#socket.release();
    this.#store.apply(outcome);
    const status = waits ? 'waiting_confirmation' : outcome.status;
    this.#announce(waiters, defined({ status, error: outcome.error }));
  }

  #announce(waiters: ((result: RunResult) => void)[] | undefined, result: RunResult): void {
    for (const resolve of waiters ?? []) resolve(result);
    if (waiters) this.client.onRunEnd?.(result);
  }
}

function resultIn(store: AgentStore): RunResult {
  const { error, waiting, turn } = store.getSnapshot();
  if (error) return { status: 'failed', error };
  if (waiting.length) return { status: 'waiting_confirmation' };
  return { status: turn.at(-1)?.status === 'interrupted' ? 'interrupted' : 'completed' };
}
