import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { onRegistryChange, registryRevision } from '../../core/registry/changes.js';

/** Redraws its host when a feature is registered or a load ends. */
export class RegistryController implements ReactiveController {
  #unsubscribe?: () => void;
  #drawnRevision?: number;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#unsubscribe = onRegistryChange(() => this.host.requestUpdate());
    if (this.#drawnRevision !== registryRevision()) this.host.requestUpdate();
  }

  hostUpdate(): void {
    this.#drawnRevision = registryRevision();
  }

  hostDisconnected(): void {
    this.#unsubscribe?.();
  }
}
