import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { ToolOffer } from '../../core/tools.js';

/** Redraws its host when the tools on offer, or the choice among them, change. */
export class ToolboxController implements ReactiveController {
  #unsubscribe?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly getToolbox: () => ToolOffer | undefined,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    this.#unsubscribe?.();
    if (this.host.isConnected) this.#unsubscribe = this.getToolbox()?.subscribe(() => this.host.requestUpdate());
  }

  hostDisconnected(): void {
    this.#unsubscribe?.();
  }
}
