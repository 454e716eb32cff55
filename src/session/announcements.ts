import { keyOf } from '../core/store/records.js';
import type { AgentStore } from '../core/store/store.js';
import type { Part } from '../core/transcript.js';

const isNews = (part: Part): boolean =>
  part.type === 'text' || ('status' in part && part.status === 'waiting_confirmation');

/**
 * Picks what a screen reader is told: each finished reply, approval and question, once. It goes by events and not by
 * state, so that restored history says nothing. It listens from the start, because a stream may load later.
 */
export class Announcements {
  readonly listeners = new Set<(parts: Part[]) => void>();
  /** The keys of this turn's parts that were announced or restored. */
  #known = new Set<string | undefined>();
  /** The keys of the parts that came while nothing listened. */
  readonly #missed = new Set<string | undefined>();

  constructor(private readonly store: AgentStore) {
    if (!store.getSnapshot().running) this.#skipTurn();
    store.onEvent((event) => {
      if (event.type === 'message') this.#known.clear();
      if (event.type === 'restore') this.#skipTurn();
      const isReplyOver = event.type === 'run-end' && event.status === 'completed';
      if (isReplyOver || ('pauses' in event && event.pauses)) this.#announce();
    });
  }

  /** What came while nothing listened, and still holds. It is given once. */
  takeMissed(): Part[] {
    const messages = this.#missed.size ? this.store.getSnapshot().messages : [];
    const parts = messages.flatMap(({ parts }) =>
      parts.filter((part) => this.#missed.has(keyOf(part)) && isNews(part)),
    );
    this.#missed.clear();
    return parts;
  }

  /** A run may go on with a turn that was restored. */
  #skipTurn(): void {
    this.#known = new Set(this.store.getSnapshot().turn.flatMap(({ parts }) => parts.map(keyOf)));
    this.#missed.clear();
  }

  #announce(): void {
    const parts = this.store
      .getSnapshot()
      .turn.flatMap(({ parts, status }) => (status === 'completed' || status === 'streaming' ? parts : []))
      .filter((part) => isNews(part) && !this.#known.has(keyOf(part)));
    for (const key of parts.map(keyOf)) {
      this.#known.add(key);
      if (!this.listeners.size) this.#missed.add(key);
    }
    for (const listener of this.listeners) listener(parts);
  }
}
