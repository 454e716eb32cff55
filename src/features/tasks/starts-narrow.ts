import { AsyncDirective, directive } from 'lit/async-directive.js';

const NARROW_PX = 480;

class StartsNarrow extends AsyncDirective {
  #host?: Element;
  #width = 0;
  #observer?: ResizeObserver;

  render(host: Element): boolean {
    if (!this.#host) {
      this.#width = (this.#host = host).clientWidth;
      if (this.isConnected) this.reconnected();
    }
    return this.#width < NARROW_PX;
  }

  protected override reconnected(): void {
    const host = this.#host;
    if (this.#width || !host) return;
    this.#observer ??= new ResizeObserver(() => {
      if (!(this.#width = host.clientWidth)) return;
      this.disconnected();
      // Changing a size from here would be reported as a loop.
      requestAnimationFrame(() => this.setValue(this.render(host)));
    });
    this.#observer.observe(host);
  }

  protected override disconnected(): void {
    this.#observer?.disconnect();
  }
}

/** Whether an element is narrow when it first shows. Later changes of width fold nothing under the reader. */
export const startsNarrow = directive(StartsNarrow);
