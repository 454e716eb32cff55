import { type AgentError, type ErrorCode, ownError } from '../core/errors.js';
import type { AgentEvent, Answer, RunEnd } from '../core/events.js';
import { newId } from '../core/ids.js';
import { defined, type JsonObject, sameJson } from '../core/json.js';
import type { AgentRequest } from '../core/request.js';
import { AgentStore } from '../core/store.js';
import { type Message, requestOf, type Transcript } from '../core/transcript.js';
import { buildRequest, unsentParts } from './build-request.js';
import { answersSeparately, Connection } from './connection.js';
import { Exchange } from './exchange.js';
import type { ClientOptions, RunResult, SendOptions } from './options.js';

/** With these, a server says that it has no such approval any more, so canceling it again would never succeed. */
const STALE_STATUSES = [400, 404, 409, 410, 422];

const refusal = (code: ErrorCode, id: string): Promise<RunResult> =>
  Promise.resolve({ status: 'failed', error: ownError(code, { id }) });

/** Runs an agent and writes what happens into a store. No method rejects, and no request is repeated unasked. */
export class AgentClient {
  #exchange?: Exchange;
  /** Those who wait for the live run. There is no live run without it. */
  #waiters?: ((result: RunResult) => void)[];
  #turnBody?: JsonObject;
  /** The latest answer. It is `due` until a request carries it, and `retry` gives it again if that was `refused`. */
  #lastAnswer?: { id: string; answer: Answer; stage: 'due' | 'posted' | 'refused' };

  /** Called once each time that a run and its automatic follow-ups have ended. */
  onRunEnd?: (result: RunResult) => void;

  constructor(
    readonly options: ClientOptions = {},
    readonly store: AgentStore = new AgentStore(),
  ) {}

  /** Stops any live run, cancels open approvals, and starts a run. Blank text sends nothing. */
  send(text: string, { body }: SendOptions = {}): Promise<RunResult> {
    if (typeof text !== 'string' || !text.trim()) return this.#result();
    // Whoever hears of the stop may start a run in turn.
    while (this.#waiters) this.stop();
    this.#turnBody = body;
    this.#lastAnswer = undefined;
    const message: Message = { id: newId(), role: 'user', status: 'completed', parts: [{ type: 'text', text }] };
    this.store.apply({ type: 'message', message });
    return this.#run((exchange) => this.#ask(exchange, 'send'));
  }

  /** Answers an approval or a question, once. The run resumes when nothing else waits. */
  respond(id: string, answer: Answer): Promise<RunResult> {
    const { waiting } = this.store.getSnapshot();
    const part = waiting.find((part) => requestOf(part)?.id === id) ?? waiting.find((part) => part.id === id);
    const request = part && requestOf(part);
    if (!request) return refusal('not_waiting', id);
    if (!isAnswerTo(part.type, answer)) return refusal('bad_answer', id);
    const isEdit =
      part.type === 'tool' &&
      'approved' in answer &&
      answer.approved &&
      answer.input !== undefined &&
      !sameJson(answer.input, part.input);
    if (isEdit && !request.editable) return refusal('not_editable', id);

    const given: Answer = (request.expiresAt ?? Infinity) <= Date.now() ? { canceled: true } : answer;
    const isSeparate = part.type === 'tool' && answersSeparately(this.options);
    this.#lastAnswer = { id: request.id, answer: given, stage: isSeparate ? 'posted' : 'due' };
    this.store.apply({ type: 'answer', id: request.id, answer: given });
    if (isSeparate) return this.#answerSeparately(request.id);
    if (this.#waiters || waiting.length > 1) return this.#result();
    return this.#run((exchange) => this.#ask(exchange, 'answer'));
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

  /** Lets go of every connection. Unlike `stop`, it leaves an approval that needs none to be answered later. */
  close(): void {
    this.#exchange?.abort();
    if (this.#waiters) this.stop();
  }

  clearError(): void {
    this.store.apply({ type: 'error-clear' });
  }

  /** Replaces the conversation and ends any live run. Throws on a bad or newer transcript, and then changes nothing. */
  restore(transcript: Transcript): void {
    this.store.apply({ type: 'restore', transcript });
  }

  /** The outcome of the live run, or else the present state. */
  #result(): Promise<RunResult> {
    const waiters = this.#waiters;
    if (waiters) return new Promise((resolve) => waiters.push(resolve));
    return Promise.resolve(resultIn(this.store));
  }

  #run(start: (exchange: Exchange) => void): Promise<RunResult> {
    const exchange = this.#newExchange();
    this.#waiters = [];
    const result = this.#result();
    this.store.apply({ type: 'run-start' });
    if (!exchange.signal.aborted) start(exchange);
    return result;
  }

  #newExchange(): Exchange {
    this.#exchange?.abort();
    const exchange = new Exchange({
      receive: (event) => this.#receive(exchange, event),
      isPaused: () => this.store.status === 'waiting_confirmation' && answersSeparately(this.options),
      settle: (outcome) => this.#settle(outcome),
    });
    // A run never writes into a conversation that was opened after it began.
    const unsubscribe = this.store.onEvent(({ type }) => {
      if (type !== 'restore') return;
      exchange.abort();
      this.#release({ status: 'interrupted' });
    });
    exchange.signal.addEventListener('abort', unsubscribe);
    return (this.#exchange = exchange);
  }

  #connect(exchange: Exchange): Connection {
    return new Connection(this.options, this.store, this.#turnBody, exchange.signal);
  }

  #ask(exchange: Exchange, trigger: AgentRequest['trigger']): void {
    if (this.#lastAnswer) this.#lastAnswer.stage = 'posted';
    void exchange.read(this.#connect(exchange).ask(buildRequest(this.store, trigger)));
  }

  #answerSeparately(id: string): Promise<RunResult> {
    return new Promise((resolve) => {
      const start = (exchange: Exchange): void => {
        const call = this.store.getParts('tool').findLast(({ approval }) => approval?.id === id);
        if (!call) return;
        void exchange.read(this.#connect(exchange).answer(buildRequest(this.store, 'answer'), call), (error) => {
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
      // A connection that stayed open after its finishing event has more to say.
      if (unsentParts(this.store).length) return exchange.abort();
      this.#waiters = [];
      this.store.apply({ type: 'run-start' });
    }
    if (!exchange.signal.aborted) this.store.apply(event);
  }

  #settle(outcome: RunEnd): void {
    if (!this.#waiters) return;
    // The user answered everything while the reply was still arriving.
    if (
      outcome.status === 'completed' &&
      this.#lastAnswer?.stage === 'due' &&
      !this.store.getSnapshot().waiting.length
    ) {
      const exchange = this.#newExchange();
      this.store.apply({ type: 'run-continue' });
      if (!exchange.signal.aborted) this.#ask(exchange, 'answer');
    } else {
      if (outcome.status === 'failed') this.#takeBackAnswers(outcome.error);
      this.#end(outcome);
    }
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

function isAnswerTo(type: 'tool' | 'question', answer: Answer): boolean {
  const { approved, canceled } = Object(answer) as JsonObject;
  return typeof approved === 'boolean' || canceled === true || (type === 'question' && 'answer' in Object(answer));
}

function resultIn(store: AgentStore): RunResult {
  const { error, waiting, turn } = store.getSnapshot();
  if (error) return { status: 'failed', error };
  if (waiting.length) return { status: 'waiting_confirmation' };
  return { status: turn.at(-1)?.status === 'interrupted' ? 'interrupted' : 'completed' };
}
