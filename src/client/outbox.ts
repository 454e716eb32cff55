import type { AgentError } from '../core/errors.js';
import type { Answer } from '../core/events.js';
import type { AgentStore } from '../core/store.js';
import { requestOf } from '../core/transcript.js';
import { unsentParts } from './build-request.js';

/** With these, a server says that it no longer has the request, so no answer to it can ever succeed. */
const GONE_STATUSES = [404, 409, 410];
/** A server that refuses a cancellation in any of these ways would refuse it again. */
const FINAL_STATUSES = [...GONE_STATUSES, 400, 422];

interface GivenAnswer {
  id: string;
  answer: Answer;
}

/** Follows the user's answers on their way to the server, and settles those that do not get there. */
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

  notePosted(): void {
    if (this.#latest) this.#latest.stage = 'posted';
  }

  clear(): void {
    this.#latest = undefined;
  }

  isUnsent(id: string): boolean {
    return unsentParts(this.store).some((part) => requestOf(part)?.id === id);
  }

  /** The server did not take an answer that was a request of its own. */
  refuse(id: string, error: AgentError): void {
    if (GONE_STATUSES.includes(error.httpStatus ?? 0)) this.#close(id);
    else this.#withdraw(id, error);
  }

  /** A run failed. Gives the id of the answer that waits again, if there is one. */
  fail(error: AgentError | undefined): string | undefined {
    const id = this.#latest?.id;
    if ((id === undefined ? FINAL_STATUSES : GONE_STATUSES).includes(error?.httpStatus ?? 0)) this.#close();
    else if (id !== undefined && this.#withdraw(id)) return id;
    return undefined;
  }

  #withdraw(id: string, error?: AgentError): boolean {
    const latest = this.#latest;
    const isUnsent = this.isUnsent(id);
    if (latest?.id === id && latest.stage === 'posted' && isUnsent) latest.stage = 'refused';
    this.store.apply({ type: 'answer-withdraw', id, error });
    return isUnsent;
  }

  /** Gives up on one answer, or on all. A no stands without the server; any other answer has expired. */
  #close(only?: string): void {
    for (const part of unsentParts(this.store)) {
      const id = requestOf(part)?.id ?? part.id;
      const isNo = part.status === 'denied' || part.status === 'canceled';
      if (id === (only ?? id)) this.store.apply({ type: isNo ? 'answer-accept' : 'answer-expire', id });
    }
  }
}
