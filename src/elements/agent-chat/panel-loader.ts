import type { ReactiveController } from 'lit';
import { hasFailed, peek, prefetch } from '../../core/registry/loadable.js';
import { lookup, registered } from '../../core/registry/registry.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { availablePanels } from './available-panels.js';
import type { drawInWorkspace, PanelLayout } from './panel-layout.js';
import type { WorkspaceHost } from './workspace-host.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    panelLayout: { PanelLayout: typeof PanelLayout; drawInWorkspace: typeof drawInWorkspace };
  }
}

/** Watches for the first panel that has content or is asked for, and then makes the layout, which may have to load. */
export class PanelLoader implements ReactiveController {
  layout?: PanelLayout;
  /** A panel is due, and the layout is not there yet. */
  isWaiting = false;
  /** The name of a panel that was asked for meanwhile. */
  #requested?: string;

  constructor(
    private readonly host: WorkspaceHost,
    private readonly getConversation: () => object | undefined,
  ) {
    const names = (): string => `${availablePanels(host, 'end').map(([name]) => name)}`;
    new StoreController(
      host,
      () => host.store,
      () => ({ names: names() }),
    );
    host.addController(this);
  }

  /** Where the list of conversations will stand beside the rest, nothing should show until it has its place. */
  get holdsBack(): boolean {
    const isLoading = this.isWaiting && !hasFailed(lookup('services', 'panelLayout'));
    return isLoading && this.host.clientWidth > 0 && availablePanels(this.host, 'start').length > 0;
  }

  hostUpdate(): void {
    const { host } = this;
    const panels = [...registered('panels').values()].map(prefetch);
    for (const panel of panels) if (panel?.openedBy) host.renderRoot.addEventListener(panel.openedBy, this.#handleOpen);
    const isDue = panels.some((panel) => panel?.hasContent?.(host) ?? panel?.side === 'start');
    const service = (isDue || this.#requested ? prefetch : peek)(lookup('services', 'panelLayout'));
    if (service) this.layout ??= new service.PanelLayout(host, this.getConversation);
    this.isWaiting = !service && Boolean(isDue || this.#requested);
    if (!this.layout || !this.#requested) return;
    this.layout.panels.open(this.#requested);
    this.#requested = undefined;
  }

  readonly #handleOpen = ({ type }: Event): void => {
    const [name] = availablePanels(this.host, 'end').find(([, { openedBy }]) => openedBy === type) ?? [];
    this.#requested = name ?? this.#requested;
    this.host.requestUpdate();
  };
}
