/** A set of callbacks. They get events in order, even when one of them causes the next event. */
export class Listeners<T extends unknown[]> {
  #listeners = new Set<(...args: T) => void>();
  #queue: { listener: (...args: T) => void; given: T }[] = [];
  #done = 0;

  /** Returns the way to stop. */
  add(listener: (...args: T) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  call(...args: T): void {
    const queue = this.#queue;
    this.#listeners.forEach((listener) => queue.push({ listener, given: args }));
    for (let next; (next = queue[this.#done++]);) {
      const { listener, given } = next;
      try {
        if (this.#listeners.has(listener)) listener(...given);
      } catch (thrown) {
        // One listener's fault must not end the run or starve the others.
        console.error(thrown);
      }
    }
    queue.length = this.#done = 0;
  }
}
