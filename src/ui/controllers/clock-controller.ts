import type { ReactiveController, ReactiveControllerHost } from 'lit';

const TICK_MS = 1000;

/** Redraws its host once a second for as long as that shows a running time. */
export class ClockController implements ReactiveController {
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  /** The time now. Reading it while drawing asks for another draw in a second. */
  now(): number {
    if (this.host.isConnected) this.#timer ??= setTimeout(() => this.host.requestUpdate(), TICK_MS);
    return Date.now();
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    this.hostDisconnected();
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
