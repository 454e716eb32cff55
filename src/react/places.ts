import { Listeners } from '../core/util/listeners.js';
import type { Renderer, RendererContext } from '../ui/element/session-context.js';

/** A part on show, and the context with the container that an element keeps for it. */
export interface Place<P> {
  key: number;
  name: string;
  part: P;
  context: RendererContext;
}

/** The places that elements have asked React to fill. */
export class Places<P> {
  readonly #open = new Map<HTMLElement, Place<P>>();
  readonly #failures = new WeakMap<HTMLElement, { part: P; thrown: unknown }>();
  readonly #listeners = new Listeners<[]>();
  #list?: Place<P>[];
  #lastKey = 0;

  readonly subscribe = (listener: () => void): (() => void) => this.#listeners.add(listener);
  readonly getSnapshot = (): Place<P>[] => (this.#list ??= [...this.#open.values()]);

  rendererFor(name: string): Renderer<P> {
    return (part, context) => {
      const { container, signal } = context;
      const failure = this.#failures.get(container);
      // A throw is how a renderer gets the built-in view in its place.
      if (failure?.part === part) throw failure.thrown;
      const before = this.#open.get(container);
      if (!before) signal.addEventListener('abort', () => this.#set(container, undefined));
      this.#set(container, { key: before?.key ?? ++this.#lastKey, name, part, context });
    };
  }

  /** The component threw. It gets another try when its part changes. */
  fail({ context, part }: Place<P>, thrown: unknown): void {
    this.#failures.set(context.container, { part, thrown });
  }

  #set(container: HTMLElement, place: Place<P> | undefined): void {
    if (place) this.#open.set(container, place);
    else this.#open.delete(container);
    this.#list = undefined;
    this.#listeners.call();
  }
}
