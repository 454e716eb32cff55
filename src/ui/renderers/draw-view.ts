import { nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Loadable } from '../../core/registry/loadable.js';
import { adoptStyles } from '../styles/adopt-styles.js';
import type { Translate } from '../strings/strings.js';
import { whenLoaded } from '../views/when-loaded.js';
import type { View, ViewContext } from './view.js';

/** Where a view is drawn. */
export interface ViewPlace extends Pick<ViewContext, 'session' | 'state'>, Partial<Pick<ViewContext, 'respond'>> {
  /** The element in whose shadow root it is. */
  host: Element;
  t: Translate;
  /** Holds its room while it loads. */
  placeholder?: unknown;
  /** Shows in its place if it throws. */
  fallback?(): unknown;
}

class DrawView extends AsyncDirective {
  #shown?: { view: unknown; state: unknown; controller: AbortController };
  #draw?: () => unknown;

  render<T>(loadable: Loadable<View<T>> | undefined, value: T, place: ViewPlace): unknown {
    this.#draw = () => whenLoaded(loadable, place.t, (view) => this.#drawLoaded(view, value, place), place.placeholder);
    return this.#draw();
  }

  protected override disconnected(): void {
    // An element that is moved is connected again at once, and keeps its views.
    queueMicrotask(() => this.isConnected || this.#end());
  }

  protected override reconnected(): void {
    if (!this.#shown) this.#redraw();
  }

  #drawLoaded<T>(view: View<T>, value: T, place: ViewPlace): unknown {
    const { host, session, t, state, respond = () => undefined, fallback } = place;
    if (view !== this.#shown?.view || state !== this.#shown.state) {
      this.#end();
      adoptStyles(host.shadowRoot, view.styles);
    }
    const { signal } = (this.#shown ??= { view, state, controller: new AbortController() }).controller;
    try {
      return view.render(value, { session, t: t as ViewContext['t'], state, signal, respond, redraw: this.#redraw });
    } catch (thrown) {
      console.error(thrown);
      return fallback?.() ?? nothing;
    }
  }

  /** It waits, since a view may ask for it while it is being drawn. */
  readonly #redraw = (): void => queueMicrotask(() => this.isConnected && this.setValue(this.#draw?.()));

  #end(): void {
    this.#shown?.controller.abort();
    this.#shown = undefined;
  }
}

/** Draws a registered view, which it loads if need be. */
export const drawView = directive(DrawView) as <T>(
  view: Loadable<View<T>> | undefined,
  value: T,
  place: ViewPlace,
) => unknown;
