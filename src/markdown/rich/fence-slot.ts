import { nothing, render } from 'lit';
import { type Loadable, peek } from '../../core/registry/loadable.js';
import { viewStateOf } from '../../session/view-state.js';
import { sameFields } from '../../ui/element/same-fields.js';
import type { Renderer } from '../../ui/element/session-context.js';
import { drawView, type ViewPlace } from '../../ui/renderers/draw-view.js';
import { fenceViewFor, findIgnoringCase, type ShownFence } from '../../ui/renderers/fence-views.js';
import type { Fence } from '../../ui/renderers/fence.js';
import { drawByHost } from '../../ui/renderers/host-renderers.js';
import hostView from '../../ui/renderers/host-view.js';
import { LoadRequest } from '../../ui/renderers/load-request.js';
import type { View } from '../../ui/renderers/view.js';
import type { CodeBox } from '../view/rich.js';
import { create } from '../view/dom.js';

/** Draws a code block with the host's renderer for its language, or else with the registered view. */
export class FenceSlot {
  readonly #request = new LoadRequest();
  readonly #ownState = {};
  #renderer?: Renderer<Fence>;
  #loadable?: Loadable<View<ShownFence>>;
  #loaded?: View<ShownFence>;
  #view?: View<ShownFence>;
  #container?: HTMLElement;
  #fence?: Fence;

  constructor(private readonly code: CodeBox) {}

  /** Whether the language has a renderer or a view, even one that has yet to load. */
  get isClaimed(): boolean {
    return Boolean(this.#renderer ?? this.#loadable);
  }

  get hasFailed(): boolean {
    return this.#request.hasFailed;
  }

  /** Finds what draws a language. With no language, the code shows. Unless `mayLoad`, a view that is not there is left to wait. */
  choose(language: string | undefined, mayLoad: boolean): void {
    const { fenceRenderers, showsSource } = this.code.surface.context;
    const isNamed = language !== undefined && !showsSource;
    this.#renderer = isNamed ? findIgnoringCase(Object.entries(fenceRenderers ?? {}), language) : undefined;
    this.#loadable = isNamed && !this.#renderer ? fenceViewFor(language) : undefined;
    const loaded = this.#request.get(mayLoad ? this.#loadable : peek(this.#loadable));
    if (loaded !== this.#loaded) [this.#loaded, this.#view] = [loaded, loaded && this.#hidingCode(loaded)];
    this.code.element.classList.toggle('awaits-view', Boolean(this.#loadable) && !this.#view);
    if (this.#container && !this.#renderer && !this.#view) render(this.#showCode(), this.#container);
  }

  /** `line` is where the block starts in its text. */
  draw(next: Fence, line: number): void {
    if (!this.#renderer && !this.#view) return;
    const { element, pre, surface } = this.code;
    const { host, session, store, t } = surface.context;
    // A host's renderer is called only when it gets a new object.
    const fence = sameFields(next, this.#fence) ? this.#fence : (this.#fence = next);
    const state = surface.key
      ? viewStateOf(store ?? host).thread.stateOf(`fence:${surface.key}:${line}`)
      : this.#ownState;
    const place: ViewPlace = { host, session, t, state, fallback: this.#showCode };
    const container = (this.#container ??= element.appendChild(create('div', 'host-view')));
    if (this.#renderer) this.#hideCode();
    const value = this.#renderer
      ? drawByHost(this.#renderer, fence, place, hostView)
      : drawView(this.#view, { ...fence, source: pre }, place);
    surface.trackPart(container, render(value, container, { isConnected: surface.isConnected }));
  }

  /** The view, made to hide the code whenever it draws something, which may be on a redraw of its own. */
  #hidingCode(view: View<ShownFence>): View<ShownFence> {
    const draw: View<ShownFence>['render'] = (fence, context) => {
      const drawn = view.render(fence, context);
      if (drawn != null) this.#hideCode();
      return drawn;
    };
    return { styles: view.styles, render: draw };
  }

  #hideCode(): void {
    if (this.code.element.classList.replace('code-block', 'hosted')) this.code.head.remove();
  }

  readonly #showCode = (): unknown => {
    const { element, head, pre } = this.code;
    // Moving the `pre` would drop a selection in it, so that is done only if a view took it.
    if (pre.parentNode !== element) element.prepend(pre);
    if (element.classList.replace('hosted', 'code-block')) element.prepend(head);
    return nothing;
  };
}
