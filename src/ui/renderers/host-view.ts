import { AsyncDirective, directive } from 'lit/async-directive.js';
import { keyOf } from '../../core/store/records.js';
import type { DataPart } from '../../core/transcript.js';
import { openPortal, type Portal } from './portal.js';
import type { Renderer } from '../element/session-context.js';

/** The renderer for a name. The name comes from a model, so `constructor` must find nothing. */
export function rendererFor<P>(
  renderers: Record<string, Renderer<P>> | undefined,
  name: string,
): Renderer<P> | undefined {
  return renderers && Object.hasOwn(renderers, name) ? renderers[name] : undefined;
}

/** Every element has a `part` of its own, a token list that would turn the value into a string. */
function givePart(element: Element, part: unknown): void {
  Reflect.deleteProperty(element, 'part');
  if (element.part instanceof DOMTokenList) {
    Object.defineProperty(element, 'part', { value: part, configurable: true, writable: true, enumerable: true });
  } else {
    Reflect.set(element, 'part', part);
  }
}

class HostView extends AsyncDirective {
  #place?: Portal & { controller: AbortController; kind: string };
  #drawn?: unknown;
  #drawnBy?: unknown;
  #failed = false;
  #redraw?: () => unknown;

  render<P>(host: Element, renderer: Renderer<P>, part: P, fallback: () => unknown): unknown {
    this.#redraw = () => this.render(host, renderer, part, fallback);
    // A framework may pass a new function on each of its renders; only another part or kind of view starts afresh.
    const { id, name } = part as DataPart;
    const kind = `${typeof renderer === 'string' && renderer} ${name} ${keyOf(part as DataPart) ?? id}`;
    if (this.#place?.kind !== kind) this.#close();
    if (!this.isConnected) return fallback();
    const place = (this.#place ??= { ...openPortal(host), controller: new AbortController(), kind });
    if (part !== this.#drawn || renderer !== this.#drawnBy) {
      this.#drawn = part;
      this.#drawnBy = renderer;
      try {
        if (typeof renderer === 'string') this.#drawElement(place.container, renderer);
        else renderer(part, { container: place.container, signal: place.controller.signal });
        this.#failed = false;
      } catch (thrown) {
        console.error(thrown);
        this.#failed = true;
      }
    }
    return this.#failed ? fallback() : place.slot;
  }

  protected override disconnected(): void {
    // An element that is moved is connected again at once, and keeps its views.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  protected override reconnected(): void {
    if (!this.#place) queueMicrotask(() => this.isConnected && this.setValue(this.#redraw?.()));
  }

  #drawElement(container: HTMLElement, tag: string): void {
    const element = container.firstElementChild ?? document.createElement(tag);
    givePart(element, this.#drawn);
    if (element.parentNode) return;
    container.append(element);
    if (!element.matches(':defined')) void customElements.whenDefined(tag).then(() => givePart(element, this.#drawn));
  }

  #close(): void {
    this.#place?.controller.abort();
    this.#place?.close();
    this.#place = this.#drawn = undefined;
  }
}

/** Lets a host's renderer draw a part, in a container that lasts as long as the part shows. */
export const hostView = directive(HostView) as <P>(
  host: Element,
  renderer: Renderer<P>,
  part: P,
  fallback: () => unknown,
) => unknown;
