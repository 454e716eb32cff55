import type { Services } from '../../core/registry/registry.js';
import { sameFields } from '../element/same-fields.js';
import type { RendererContext } from '../element/session-context.js';
import { openPortal, type Portal } from './portal.js';

interface Shown extends Portal {
  /** What the renderer was last called with. It is called again only when that changes. */
  drawn?: object;
  hasFailed?: boolean;
  /** Gives a custom element its latest part. */
  update?(): void;
}

/** By the signal of the view's stay in the page. */
const shownViews = new WeakMap<AbortSignal, Shown>();

/** Every element has a `part` of its own, a token list that would turn the value into a string. */
function givePart(element: Element, part: unknown): void {
  Reflect.deleteProperty(element, 'part');
  if (element.part instanceof DOMTokenList) {
    Object.defineProperty(element, 'part', { value: part, configurable: true, writable: true, enumerable: true });
  } else {
    Reflect.set(element, 'part', part);
  }
}

function drawElement(shown: Shown, tag: string, part: unknown, context: RendererContext): void {
  const element = shown.container.firstElementChild ?? document.createElement(tag);
  shown.update = () => {
    // A value that was set before the element was defined would hide its setter.
    Reflect.deleteProperty(element, 'context');
    Reflect.set(element, 'context', context);
    givePart(element, part);
  };
  shown.update();
  if (element.parentNode) return;
  shown.container.append(element);
  if (!element.matches(':defined')) void customElements.whenDefined(tag).then(() => shown.update?.());
}

function open(host: Element, signal: AbortSignal): Shown {
  const shown = openPortal(host);
  shownViews.set(signal, shown);
  signal.addEventListener('abort', shown.close);
  return shown;
}

/** One view for every renderer, because a framework may pass a new function on each of its renders. */
export default {
  render({ host, renderer, part }, { session, t, state, signal, respond, redraw }) {
    if (signal.aborted) return undefined;
    const shown = shownViews.get(signal) ?? open(host, signal);
    const drawn = { renderer, part, session, t };
    if (!sameFields<object>(drawn, shown.drawn)) {
      const callAgain = (): void => {
        shown.drawn = undefined;
        redraw();
      };
      const context = { container: shown.container, session, t, state, signal, respond, redraw: callAgain };
      Object.assign(shown, { drawn, hasFailed: true });
      if (typeof renderer === 'string') drawElement(shown, renderer, part, context);
      else renderer(part, context);
      shown.hasFailed = false;
    }
    return shown.hasFailed ? undefined : shown.slot;
  },
} satisfies Services['hostView'];
