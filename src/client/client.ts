import { type AgentError, type ErrorCode, ownError } from '../core/errors.js';
import type { AgentEvent, Answer, EventOf, RunEnd } from '../core/events.js';
import { copyJson, defined, type Json, type JsonObject, isRecord } from '../core/json.js';
import { withToolParts } from '../core/reducers/mapped-call.js';
import type { AgentRequest } from '../core/request.js';
import { AgentStore } from '../core/store.js';
import { allParts, requestOf, type Transcript } from '../core/transcript.js';
import type { Bookmark } from '../storage/history-storage.js';
import { SocketLine } from '../transports/socket.js';
import { AlwaysAllowed } from './always-allowed.js';
import { buildRequest, unsentParts } from './build-request.js';
import { answersSeparately, Connection, protocolIn } from './connection.js';
import { withoutEditNotes } from './edit-notes.js';
import { COMPLETED, Exchange } from './exchange.js';
import type { ClientOptions, Keeper, RunResult, SendOptions } from './options.js';
import { PageCalls } from './page-calls.js';
import { questionOf, userMessage } from './questions.js';
import { refusalOf } from './refusal.js';
import { Toolbox } from './toolbox.js';

/** With these, a server says that it has no such approval any more, so canceling it again would never succeed. */
const STALE_STATUSES = [400, 404, 409, 410, 422];

const refused = (code: ErrorCode, id: string): Promise<RunResult> =>
  Promise.resolve({ status: 'failed', error: ownError(code, { id }) });

/** Runs an agent and writes what happens into a store. No method rejects, and no request is repeated unasked. */
export class AgentClient {
  /** The tools on offer, and the user's choice among them. */
  readonly toolbox: Toolbox;
  /** The tools that the user allows for the rest of this conversation. */
  readonly alwaysAllowed: AlwaysAllowed;
  readonly #pageCalls: PageCalls;
  readonly #socket = new SocketLine();
  #exchange?: Exchange;
  #connection?: Connection;
  #rounds = 0;
  /** Those who wait for the live run. There is no live run without it. */
  #waiters?: ((result: RunResult) => void)[];
  #turnBody?: JsonObject;
  /** The latest answer. It is `due` until a request carries it, and `retry` gives it again if that was `refused`. */
  #lastAnswer?: { id: string; answer: Answer; stage: 'due' | 'posted' | 'refused' };

  /** Whoever keeps the conversation in storage. */
  keeper?: Keeper;
  /** Where the reply that is arriving began. */
  bookmark?: Bookmark;
  /** Called once each time that a run and its automatic follow-ups have ended. */
  onRunEnd?: (result: RunResult) => void;

  constructor(
    readonly options: ClientOptions = {},
    readonly store: AgentStore = new AgentStore(),
  ) {
    this.toolbox = new Toolbox(options, store);
    this.#pageCalls = new PageCalls(store, this.toolbox, () => this.keeper?.save());
    this.alwaysAllowed = new AlwaysAllowed(store, options, (id, answer) => this.respond(id, answer));
  }

  /** Stops any live run, cancels open approvals, and starts a run. Blank text sends nothing. */
  send(text: string, { body, files = [] }: SendOptions = {}): Promise<RunResult> {
    const message = userMessage(text, files);
    if (!message) return this.#result();
    this.#makeWay();
    this.#turnBody = body;
    this.store.apply({ type: 'message', message });
    return this.#run((exchange) => this.#ask(exchange, 'send'));
  }

  /** Asks for another answer to the question that this message is, or answers. The old one is kept as a branch. */
  regenerate(messageId: string): Promise<RunResult> {
    const question = questionOf(this.store, messageId);
    if (!question) return refused('no_message', messageId);
    const retriedId = question.id === messageId ? undefined : messageId;
    return this.#branch({ type: 'branch', messageId: question.id, kind: 'answer' }, { trigger: 'retry', retriedId });
  }

  /** Asks a question again in other words, with the same files. The old one and its answers are kept as a branch. */
  edit(messageId: string, text: string): Promise<RunResult> {
    const question = questionOf(this.store, messageId);
    if (question?.id !== messageId) return refused('no_message', messageId);
    const message = userMessage(
      text,
      question.parts.filter((part) => part.type === 'file'),
    );
    if (!message) return this.#result();
    return this.#branch({ type: 'branch', messageId, kind: 'question', message }, { trigger: 'send' });
  }

  /** Shows another version of a user's message, or of the answer that a message is part of. It stops any live run. */
  selectVersion(messageId: string, position: number): void {
    const question = questionOf(this.store, messageId);
    if (!question) return;
    this.#makeWay();
    this.store.apply({
      type: 'branch',
      messageId: question.id,
      kind: question.id === messageId ? 'question' : 'answer',
      position,
    });
  }

  /** Reads again a reply that was arriving when the page went away. If the server no longer has it, nothing changes. */
  resume(bookmark: Bookmark): void {
    if (this.#waiters) return;
    const exchange = this.#newExchange();
    this.bookmark = bookmark;
    if (this.#connection) void exchange.read(this.#connection.resume(buildRequest(this.store, 'retry'), bookmark));
  }

  /** Answers an approval or a question, once. The run resumes when nothing else waits. */
  respond(id: string, answer: Answer): Promise<RunResult> {
    const { waiting } = this.store.getSnapshot();
    const part = waiting.find((part) => requestOf(part)?.id === id) ?? waiting.find((part) => part.id === id);
    const request = part && requestOf(part);
    if (!request) return refused('not_waiting', id);
    const error = refusalOf(part, answer);
    if (error) return Promise.resolve({ status: 'failed', error });

    const given: Answer =
      (request.expiresAt ?? Infinity) <= Date.now() ? { canceled: true } : this.alwaysAllowed.note(part, answer);
    const isSeparate = part.type === 'tool' && !request.local && answersSeparately(this.options);
    if (!request.local) this.#lastAnswer = { id: request.id, answer: given, stage: isSeparate ? 'posted' : 'due' };
    this.store.apply({ type: 'answer', id: request.id, answer: given });
    if (isSeparate) return this.#answerSeparately(request.id);
    if (this.#waiters || waiting.length > 1) return this.#result();
    this.toolbox.refresh();
    const inPage = request.local || this.#pageCalls.due.length > 0;
    return this.#run(
      (exchange) => (inPage ? void this.#goOn(exchange, COMPLETED) : this.#ask(exchange, 'answer')),
      inPage,
    );
  }

  /** Goes on after a failure or a stop. At any other time it sends nothing. */
  retry(): Promise<RunResult> {
    const { waiting, history, turn } = this.store.getSnapshot();
    const last = this.#lastAnswer;
    if (last?.stage === 'refused' && waiting.length) return this.respond(last.id, last.answer);
    const status = turn.at(-1)?.status;
    const isUnfinished = status ? status === 'failed' || status === 'interrupted' : history.length > 0;
    if (this.#waiters || waiting.length || !isUnfinished) return this.#result();
    const hasDecisions = unsentParts(this.store).some((part) => part.status === 'pending');
    return this.#run((exchange) => this.#ask(exchange, hasDecisions ? 'answer' : 'retry'));
  }

  /** Aborts the request and keeps what arrived. Open approvals are canceled. */
  stop(): void {
    this.#exchange?.abort();
    if (this.#waiters || this.store.getSnapshot().waiting.length) this.#end({ type: 'run-end', status: 'interrupted' });
  }

  /** Ends any live run. Unlike `stop`, it leaves an approval that needs no connection to be answered later. */
  suspend(): void {
    this.#exchange?.abort();
    if (this.#waiters) this.stop();
    this.#socket.close();
  }

  /** Suspends, and lets go of the MCP servers too. */
  close(): void {
    this.suspend();
    this.toolbox.close();
    this.alwaysAllowed.close();
  }

  clearError(): void {
    this.store.apply({ type: 'error-clear' });
  }

  /** Replaces the conversation and ends any live run. Throws on a bad or newer transcript, and then changes nothing. */
  restore(transcript: Transcript): void {
    this.store.apply({ type: 'restore', transcript });
  }

  /** Replaces the conversation with a history in a protocol's own form. Throws on a bad one, and then changes nothing. */
  importMessages(protocol: NonNullable<ClientOptions['protocol']>, messages: readonly unknown[]): void {
    const { importMessages } = protocolIn({ protocol });
    if (!importMessages) throw new TypeError('This protocol has no importMessages.');
    const given = Array.isArray(messages) ? (copyJson(messages) as Json[]) : undefined;
    if (!given?.every(isRecord)) throw new TypeError('The messages must be an array of objects.');
    const { id, state } = this.store.getSnapshot();
    this.restore({
      version: 1,
      id,
      state,
      messages: withToolParts(importMessages(given, this.store.limits), this.store),
    });
  }

  #makeWay(): void {
    // Whoever hears of the stop may start a run in turn.
    while (this.#waiters) this.stop();
    this.#exchange?.abort();
    this.#lastAnswer = undefined;
  }

  #branch(event: EventOf<'branch'>, fields: Pick<AgentRequest, 'trigger' | 'retriedId'>): Promise<RunResult> {
    this.stop();
    this.#makeWay();
    // The approvals that this cancels leave with their branch, and the server must still hear of them.
    const { answers } = buildRequest(this.store, 'send');
    for (const { id } of answers) this.store.apply({ type: 'answer-accept', id });
    this.store.apply(event);
    return this.#run((exchange) => this.#ask(exchange, fields.trigger, { ...defined(fields), answers }));
  }

  /** The outcome of the live run, or else the present state. */
  #result(): Promise<RunResult> {
    const waiters = this.#waiters;
    if (waiters) return new Promise((resolve) => waiters.push(resolve));
    return Promise.resolve(resultIn(this.store));
  }

  #run(start: (exchange: Exchange) => void, inPage?: boolean): Promise<RunResult> {
    const exchange = this.#newExchange();
    this.#waiters = [];
    this.#rounds = 0;
    this.bookmark = undefined;
    const result = this.#result();
    this.store.apply(defined({ type: 'run-start', inPage: inPage || undefined }));
    if (!exchange.signal.aborted) start(exchange);
    return result;
  }

  #newExchange(): Exchange {
    this.#exchange?.abort();
    const exchange = new Exchange({
      receive: (event) => this.#receive(exchange, event),
      isPaused: () => this.store.status === 'waiting_confirmation' && answersSeparately(this.options),
      settle: (outcome) => this.#settle(exchange, outcome),
    });
    // A run never writes into a conversation that was opened after it began.
    const unsubscribe = this.store.onEvent(({ type }) => {
      if (type !== 'restore') return;
      exchange.abort();
      this.#socket.close();
      this.#release({ status: 'interrupted' });
    });
    exchange.signal.addEventListener('abort', unsubscribe);
    this.#connection = new Connection({
      options: this.options,
      store: this.store,
      toolbox: this.toolbox,
      socket: this.#socket,
      keeper: this.keeper,
      onFirstFrame: (first) => (this.bookmark &&= { ...this.bookmark, first }),
      turnBody: this.#turnBody,
      notBefore: this.store.getSnapshot().error?.retryAt,
      signal: exchange.signal,
    });
    return (this.#exchange = exchange);
  }

  #ask(exchange: Exchange, trigger: AgentRequest['trigger'], fields?: Partial<AgentRequest>): void {
    if (this.#lastAnswer) this.#lastAnswer.stage = 'posted';
    const { turn } = this.store.getSnapshot();
    const last = turn.at(-1);
    this.bookmark = { messages: turn.length, parts: last ? allParts(last).length : 0 };
    const build = (): AgentRequest => ({ ...buildRequest(this.store, trigger), ...fields });
    if (this.#connection) void exchange.read(this.#connection.ask(build, trigger));
  }

  #answerSeparately(id: string): Promise<RunResult> {
    return new Promise((resolve) => {
      const start = (exchange: Exchange): void => {
        const call = this.store.getParts('tool').findLast(({ approval }) => approval?.id === id);
        if (!call || !this.#connection) return;
        void exchange.read(this.#connection.answer(buildRequest(this.store, 'answer'), call), (error) => {
          this.#withdraw(id, error);
          resolve({ status: 'failed', error });
        });
      };
      const live = this.#waiters && this.#exchange;
      if (live) start(live);
      void (live ? this.#result() : this.#run(start)).then(resolve);
    });
  }

  #receive(exchange: Exchange, event: AgentEvent): void {
    if (!this.#waiters) {
      // A reply is read again, or a connection that stayed open after its finishing event has more to say.
      const isResumed = event.type === 'reply-reset';
      if (!isResumed && unsentParts(this.store).length) return exchange.abort();
      this.#waiters = [];
      this.store.apply({ type: 'run-start' });
    }
    if (!exchange.signal.aborted) this.store.apply(withoutEditNotes(event, this.store));
  }

  #settle(exchange: Exchange, outcome: RunEnd): void {
    if (!this.#waiters) return;
    if (outcome.status === 'failed') this.#takeBackAnswers(outcome.error);
    if (outcome.status !== 'completed') return this.#end(outcome);
    const waiters = this.#waiters;
    this.bookmark = undefined;
    this.toolbox.refresh();
    this.store.apply({ type: 'reply-end' });
    if (this.#waiters !== waiters) return;
    void this.#goOn(this.#pageCalls.due.length ? this.#newExchange() : exchange, outcome);
  }

  /** After a complete reply: runs the page's tools, then asks again if the agent has something to hear. */
  async #goOn({ signal }: Exchange, outcome: RunEnd): Promise<void> {
    const calls = this.#pageCalls;
    const { toolRounds: limit } = this.store.limits;
    if ((outcome.paused || calls.due.length) && ++this.#rounds > limit) {
      return this.#end({ type: 'run-end', status: 'failed', error: ownError('too_many_rounds', { limit }) });
    }
    // The user may approve further calls while these run.
    for (let due; (due = calls.due).length;) {
      await calls.run(due, signal);
      if (signal.aborted) return;
    }
    const hasNews = outcome.paused || this.#lastAnswer?.stage === 'due' || calls.haveResults;
    if (!hasNews || this.store.getSnapshot().waiting.length) return this.#end(outcome);
    const exchange = this.#newExchange();
    this.store.apply({ type: 'run-continue' });
    if (!exchange.signal.aborted) this.#ask(exchange, 'answer');
  }

  #withdraw(id: string, error?: AgentError): void {
    const last = this.#lastAnswer;
    const isUnsent = unsentParts(this.store).some((part) => requestOf(part)?.id === id);
    if (last?.id === id && last.stage === 'posted' && isUnsent) last.stage = 'refused';
    this.store.apply({ type: 'answer-withdraw', id, error });
  }

  #takeBackAnswers(error: AgentError | undefined): void {
    if (this.#lastAnswer) return this.#withdraw(this.#lastAnswer.id);
    if (!STALE_STATUSES.includes(error?.httpStatus ?? 0)) return;
    for (const part of unsentParts(this.store))
      this.store.apply({ type: 'answer-accept', id: requestOf(part)?.id ?? part.id });
  }

  #end(outcome: RunEnd): void {
    const waiters = this.#waiters;
    const { waiting } = this.store.getSnapshot();
    // Cleared first, because a subscriber may start the next run as soon as it sees this one end.
    this.#waiters = undefined;
    if (outcome.status !== 'completed' || !waiting.length) this.#socket.release();
    this.store.apply(outcome);
    const status = outcome.status === 'completed' && waiting.length ? 'waiting_confirmation' : outcome.status;
    this.#announce(waiters, defined({ status, error: outcome.error }));
  }

  #release(result: RunResult): void {
    const waiters = this.#waiters;
    this.#waiters = this.#lastAnswer = undefined;
    this.#announce(waiters, result);
  }

  #announce(waiters: ((result: RunResult) => void)[] | undefined, result: RunResult): void {
    for (const resolve of waiters ?? []) resolve(result);
    if (waiters) this.onRunEnd?.(result);
  }
}

function resultIn(store: AgentStore): RunResult {
  const { error, waiting, turn } = store.getSnapshot();
  if (error) return { status: 'failed', error };
  if (waiting.length) return { status: 'waiting_confirmation' };
  return { status: turn.at(-1)?.status === 'interrupted' ? 'interrupted' : 'completed' };
}
