import { html, nothing, type ReactiveController } from 'lit';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { ask } from '../../ui/element/events.js';
import { onEscape } from '../../ui/element/keys.js';
import type { Translate } from '../../ui/strings/strings.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { availablePanels, type NamedPanel } from './available-panels.js';
import { drawInWorkspace, focusWhenDrawn } from './draw-in-workspace.js';
import type { WorkspaceHost } from './workspace-host.js';

/** From this width on, the panel is a column of that width. */
const ROOMY_PX = 1140;
const COLUMN_PX = 260;

/** The panel at the start, which lists the conversations: a column, or a drawer with a bar that opens it. */
export class NavigationController implements ReactiveController {
  isDrawerOpen = false;
  /** The width that the column takes from the rest. */
  inset = 0;
  #panel?: NamedPanel;
  readonly #stored: StoreController<{ name?: string }>;

  constructor(
    private readonly host: WorkspaceHost,
    private readonly getWidth: () => number,
  ) {
    this.#stored = new StoreController(
      host,
      () => host.store,
      () => {
        const { items, currentId } = host.threads;
        const { title, preview } = items.find(({ id }) => id === currentId) ?? {};
        return { name: title || preview };
      },
    );
    host.addController(this);
  }

  hostUpdate(): void {
    this.#panel = availablePanels(this.host, 'start').at(-1);
    this.inset = this.#panel && this.getWidth() >= ROOMY_PX ? COLUMN_PX : 0;
    this.isDrawerOpen &&= Boolean(this.#panel) && !this.inset;
  }

  /** Gives nothing where there is no drawer to open. */
  renderBar(t: Translate): unknown {
    if (!this.#panel || this.inset) return undefined;
    const startNew = (): void => {
      if (ask(this.host, 'agent-thread-open', {})) void this.host.threads.open();
      this.host.focus();
    };
    return html`<div part="bar" class="bar">
      ${iconButton(t('threads'), 'menu', () => this.#show(true, '.navigation > *'))}<slot name="header"><bdi class="truncate">${this.#stored.value?.name}</bdi></slot>${iconButton(t('newChat'), 'plus', startNew)}
    </div>`;
  }

  render(t: Translate): unknown {
    const { host, isDrawerOpen } = this;
    if (!this.#panel || !(this.inset || isDrawerOpen)) return nothing;
    const [name, panel] = this.#panel;
    const close = (): void => this.#show(false, '.bar button');
    // In the column, focus stays on the row, so that the reader can go on through the list.
    const handleOpen = ({ detail }: CustomEvent): unknown =>
      (isDrawerOpen || !detail.id) && this.#show(false, 'agent-composer');
    return html`<div class="navigation" @keydown=${isDrawerOpen ? onEscape(close) : nothing} @agent-thread-open=${handleOpen}>
      ${drawInWorkspace(host, t, name, panel, { session: host, isCovering: isDrawerOpen, close })}
      ${isDrawerOpen ? html`<button type="button" class="scrim" aria-label=${t('close')} @click=${close}></button>` : nothing}
    </div>`;
  }

  #show(isOpen: boolean, focused: string): void {
    this.isDrawerOpen = isOpen;
    void focusWhenDrawn(this.host, focused);
  }
}
