import { nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';

/** A timer that is set for longer fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

class RedrawAt extends AsyncDirective {
  #timer?: ReturnType<typeof setTimeout>;
  #start?: () => void;

  render(time: number, redraw: () => void): typeof nothing {
    this.disconnected();
    this.#start = () => (this.#timer = setTimeout(redraw, Math.min(time - Date.now(), MAX_DELAY_MS)));
    if (this.isConnected) this.reconnected();
    return nothing;
  }

  protected override reconnected(): void {
    this.#start?.();
  }

  protected override disconnected(): void {
    clearTimeout(this.#timer);
  }
}

/** Calls `redraw` at a time, if its template still shows then. */
export const redrawAt = directive(RedrawAt);
