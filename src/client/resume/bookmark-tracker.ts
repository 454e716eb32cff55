import type { AgentEvent, Answer } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import { allParts } from '../../core/transcript.js';
import type { Bookmark, Extent } from './bookmark.js';
import type { RawFrame } from '../../transports/frames.js';

/** Keeps the bookmark of the response that is arriving, with which a later page can read it again. */
export class BookmarkTracker {
  #bookmark?: Bookmark;

  constructor(private readonly store: AgentStore) {}

  get bookmark(): Bookmark | undefined {
    return this.#bookmark && { ...this.#bookmark, ...this.store.getOverwritten() };
  }

  set bookmark(bookmark: Bookmark | undefined) {
    this.#bookmark = bookmark;
  }

  begin(): void {
    const { turn } = this.store.getSnapshot();
    const last = turn.at(-1);
    this.#bookmark = { messages: turn.length, parts: last ? allParts(last).length : 0, usage: last?.usage };
  }

  noteFirst(first: RawFrame): void {
    this.#bookmark &&= { ...this.#bookmark, first };
  }

  noteRead(read: Extent): void {
    this.#bookmark &&= { ...this.#bookmark, read };
  }

  /** A decision that is sent while the response stays open. */
  noteAnswer(id: string, answer: Answer): void {
    this.#bookmark &&= { ...this.#bookmark, answers: [...(this.#bookmark.answers ?? []), { id, answer }] };
  }

  /** The latest decision with this id did not reach the server. */
  forgetAnswer(id: string | undefined): void {
    const answers = this.#bookmark?.answers ?? [];
    const lost = answers.findLast((given) => given.id === id);
    if (this.#bookmark && lost)
      this.#bookmark = { ...this.#bookmark, answers: answers.filter((given) => given !== lost) };
  }

  /**
   * Reads the response to a decision. If that is only a receipt, the run goes on in the bookmarked response, from
   * `reread`.
   */
  async *follow(
    response: AsyncIterable<AgentEvent>,
    reread?: (bookmark: Bookmark) => AsyncIterable<AgentEvent>,
  ): AsyncGenerator<AgentEvent> {
    for await (const event of response) {
      const isEnd = event.type === 'run-end' && event.status === 'completed';
      // These events would be lost if the bookmarked response were read again.
      if (!isEnd && event.type !== 'answer-accept') this.#bookmark = undefined;
      if (!(isEnd && reread && this.#bookmark?.first)) yield event;
    }
    if (reread && this.#bookmark?.first) yield* reread(this.#bookmark);
  }
}
