import { nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Answer } from '../../core/events.js';
import type { Loadable } from '../../core/registry/loadable.js';
import { sameFields } from '../element/same-fields.js';
import { adoptStyles } from '../styles/adopt-styles.js';
import type { Translate } from '../strings/strings.js';
import { whenLoaded } from '../views/when-loaded.js';
import type { View, ViewContext } from './view.js';

/** Where a view is drawn. Any other field is passed on in the view's context. */
export interface ViewPlace extends Partial<Pick<ViewContext, 'session' | 'state'>> {
  respond?(answer: Answer): void;
  /** The element in whose shadow root it is. */
  host: Element;
  t: Translate;
  /** Names what is drawn. When this, the view or its state changes, the view ends and starts afresh. */
  key?: string;
  /** Holds its room while it loads. */
  placeholder?: unknown;
  /** Shows in its place if it throws or gives `undefined`. */
  fallback?(): unknown;
}

/** One stay of a view in the page. */
interface Mount {
  identity: object;
  controller: AbortController;
  context: Pick<ViewContext, 'state' | 'signal' | 'redraw' | 'respond'>;
}

class DrawView extends AsyncDirective {
  #mount?: Mount;
  #place?: ViewPlace;
  #draw?: () => unknown;

  render<T>(loadable: Loadable<View<T>> | undefined, value: T, place: ViewPlace): unknown {
    this.#place = place;
    this.#draw = () => {
      const last = this.#mount;
      let mount: Mount | undefined;
      const draw = (view: View<T>): unknown => {
        mount = this.#mountFor(view, place);
        const { placeholder, fallback, ...given } = place;
        try {
          return view.render(value, { ...given, ...mount.context } as ViewContext) ?? fallback?.() ?? nothing;
        } catch (thrown) {
          console.error(thrown);
          return fallback?.() ?? nothing;
        }
      };
      const drawn = whenLoaded(loadable, place.t, draw, place.placeholder);
      if (mount !== last) last?.controller.abort();
      this.#mount = mount;
      return drawn;
    };
    return this.#draw();
  }

  protected override disconnected(): void {
    // An element that is moved is connected again at once, and keeps its views.
    queueMicrotask(() => this.isConnected || this.#mount?.controller.abort());
  }

  protected override reconnected(): void {
    if (this.#mount?.context.signal.aborted) this.#redraw();
  }

  /** It waits, since a view may ask for it while it is being drawn. */
  readonly #redraw = (): void => queueMicrotask(() => this.isConnected && this.setValue(this.#draw?.()));

  #mountFor(view: View<never>, { host, key, state }: ViewPlace): Mount {
    const last = this.#mount;
    const identity = { view, key, state };
    if (last && !last.context.signal.aborted && sameFields(identity, last.identity)) return last;
    last?.controller.abort();
    adoptStyles(host, view.styles);
    const controller = new AbortController();
    const { signal } = controller;
    if (!this.isConnected) controller.abort();
    // A view may keep this function. It reaches the part as it is then, and no other part.
    const respond = (answer: unknown): void => {
      if (this.isConnected && !signal.aborted) this.#place?.respond?.(answer as Answer);
    };
    return { identity, controller, context: { state: state ?? {}, signal, respond, redraw: this.#redraw } };
  }
}

/** Draws a registered view, which it loads if need be. */
export const drawView = directive(DrawView) as <T, Context extends ViewContext = ViewContext>(
  view: Loadable<View<T, Context>> | undefined,
  value: T,
  place: ViewPlace & Omit<Context, keyof ViewContext>,
) => unknown;
