import { nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { startTimer } from '../../toolkit/history.js';

class RedrawAt extends AsyncDirective {
  #timer?: ReturnType<typeof setTimeout>;
  #start?: () => void;

  render(time: number, redraw: () => void): typeof nothing {
    this.disconnected();
    this.#start = () => (this.#timer = startTimer(redraw, time - Date.now()));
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
