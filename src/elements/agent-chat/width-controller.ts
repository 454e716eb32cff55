import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Keeps its host's width, and redraws it when that changes. */
export class WidthController implements ReactiveController {
  value = 0;
  #observer?: ResizeObserver;

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    host.addController(this);
  }

  hostConnected(): void {
    // A first layout for no width would count as a layout shift of the page. On a later move, WebKit would keep
    // the place that this layout gives a launcher while it is out of the top layer.
    if (!this.#observer) this.value = this.host.clientWidth;
    this.#observer ??= new ResizeObserver(([entry]) => {
      const width = entry?.contentRect.width;
      if (!width || width === this.value) return;
      this.value = width;
      this.host.requestUpdate();
    });
    this.#observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }
}
