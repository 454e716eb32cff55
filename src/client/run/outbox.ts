import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import { requestIdOf } from '../../core/transcript.js';
import { unsentParts } from './build-request.js';

/** With these, a server says that it no longer has the request, so no answer to it can ever succeed. */
const GONE_STATUSES = [404, 409, 410];
/** A server that refuses a cancellation in any of these ways would refuse it again. */
const FINAL_STATUSES = [...GONE_STATUSES, 400, 422];

/** The request reached the server or its gateway, and no complete response came back. */
const gotNoResponse = (error?: AgentError): boolean =>
  error?.code === 'cut_off' || error?.code === 'stalled' || error?.httpStatus === 504 || error?.httpStatus === 524;

interface GivenAnswer {
  id: string;
  answer: Answer;
}

/** Tracks the user's answers on their way to the server, and reopens or closes those that do not arrive. */
export class Outbox {
  /** The latest answer. It is `due` until a request carries it, and `retry` gives it again if that was `refused`. */
  #latest?: GivenAnswer & { stage: 'due' | 'posted' | 'refused' };

  constructor(private readonly store: AgentStore) {}

  get isDue(): boolean {
    return this.#latest?.stage === 'due';
  }

  get refused(): GivenAnswer | undefined {
    return this.#latest?.stage === 'refused' ? this.#latest : undefined;
  }

  add(given: GivenAnswer): void {
    this.#latest = { ...given, stage: 'due' };
  }

  /** Keeps an answer that could not be applied, so that `retry` gives it again. */
  keepForRetry(given: GivenAnswer): void {
    this.#latest = { ...given, stage: 'refused' };
  }

  markPosted(): void {
    if (this.#latest) this.#latest.stage = 'posted';
  }

  clear(): void {
    this.#latest = undefined;
  }

  isUnsent(id: string): boolean {
    return unsentParts(this.store).some((part) => requestIdOf(part) === id);
  }

  /** An answer that was a request of its own failed. */
  refuse(id: string, error: AgentError): void {
    if (!this.#settle(error, GONE_STATUSES, id)) this.#withdraw(id, error, error);
  }

  /** A run failed. Gives the id of the answer that waits again, if there is one. */
  fail(error: AgentError | undefined): string | undefined {
    const id = this.#latest?.id;
    if (this.#settle(error, id === undefined ? FINAL_STATUSES : GONE_STATUSES)) return undefined;
    return id !== undefined && this.#withdraw(id, error) ? id : undefined;
  }

  /** Reopens an answer. `error` is shown to the user, where no run ends with it. */
  #withdraw(id: string, cause?: AgentError, error?: AgentError): boolean {
    const latest = this.#latest;
    const isUnsent = this.isUnsent(id);
    if (latest?.id === id && latest.stage === 'posted' && isUnsent) latest.stage = 'refused';
    // A browser does not say whether a connection broke before or after its request.
    const mayHaveArrived = cause?.code === 'network' || cause?.httpStatus === 502 || undefined;
    this.store.apply({ type: 'answer-withdraw', id, error, mayHaveArrived });
    return isUnsent;
  }

  /** Closes one answer, or all, if this error shows that they must not be given again. Says whether it did. */
  #settle(error: AgentError | undefined, goneStatuses: number[], only?: string): boolean {
    const parts = unsentParts(this.store).filter((part) => only === undefined || requestIdOf(part) === only);
    const isGone = goneStatuses.includes(error?.httpStatus ?? 0);
    const mayHaveRun = gotNoResponse(error) && parts.some((part) => part.status === 'pending');
    if (!isGone && !mayHaveRun) return false;
    for (const part of parts) {
      // A denial or a cancellation holds even if the server never gets it.
      const holds = mayHaveRun || part.status === 'denied' || part.status === 'canceled';
      this.store.apply({ type: holds ? 'answer-accept' : 'answer-expire', id: requestIdOf(part) });
    }
    return true;
  }
}
