import { html, nothing, type ReactiveController } from 'lit';
import { onEscape } from '../../ui/element/keys.js';
import type { StringKey, Translate } from '../../ui/strings/strings.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { availablePanels, type NamedPanel } from './available-panels.js';
import { Divider } from './divider.js';
import { drawInWorkspace, focusWhenDrawn } from './draw-in-workspace.js';
import type { WorkspaceHost } from './workspace-host.js';

/** From this width on, a panel sits beside the conversation. */
const WIDE_PX = 880;

function focusedIn(root: DocumentOrShadowRoot | null): Element | null | undefined {
  const element = root?.activeElement;
  return (element && focusedIn(element.shadowRoot)) ?? element;
}

/** Decides which of the registered panels shows at the end of the workspace, and draws it. */
export class PanelController implements ReactiveController {
  #shown?: NamedPanel;
  /** The reader's own choices. They hold for one conversation. */
  #opened?: string;
  readonly #closed = new Set<string>();
  #conversation?: object;
  /** What had focus when a panel was opened, which gets it back. */
  #opener?: Element | null;
  readonly #divider: Divider;

  /** `getConversation` gives what stands for the conversation on show, or nothing while that is blank. */
  constructor(
    private readonly host: WorkspaceHost,
    private readonly getWidth: () => number,
    private readonly getConversation: () => object | undefined,
  ) {
    this.#divider = new Divider(host, getWidth);
    this.#conversation = getConversation();
    host.addController(this);
  }

  get isCovering(): boolean {
    return Boolean(this.#shown) && this.getWidth() < WIDE_PX;
  }

  /** The width of a panel with no frame, for CSS. */
  get size(): string {
    return this.getWidth() < WIDE_PX ? 'auto' : `${this.#divider.share}%`;
  }

  hostUpdate(): void {
    const conversation = this.getConversation();
    if (conversation !== this.#conversation) {
      this.#conversation = conversation;
      this.#opened = undefined;
      this.#closed.clear();
    }
    const panels = availablePanels(this.host, 'end');
    const opensByItself = ([name, { hasContent }]: NamedPanel): unknown =>
      hasContent && !this.#closed.has(name) && this.getWidth() >= WIDE_PX;
    this.#shown = panels.find(([name]) => name === this.#opened) ?? panels.find(opensByItself);
  }

  open(name: string): void {
    this.#opener = focusedIn(document);
    this.#closed.delete((this.#opened = name));
    void focusWhenDrawn(this.host, '.sidebar-head button, .panel > *');
  }

  render(t: Translate): unknown {
    if (!this.#shown) return nothing;
    const { host, isCovering } = this;
    const [name, panel] = this.#shown;
    const close = (): void => void this.#close(name);
    const content = drawInWorkspace(host, t, name, panel, { session: host, isCovering, close });
    if (!panel.title) {
      return html`${isCovering ? nothing : this.#divider.render(t('resizePanel'))}<div class="panel" @keydown=${onEscape(close)}>${content}</div>`;
    }
    const title = t(panel.title as StringKey);
    return html`<section part="sidebar" class="sidebar ${isCovering ? 'covering' : ''}" aria-label=${title} @keydown=${onEscape(close)}>
      <div class="sidebar-head">${title}${iconButton(t('close'), 'close', close)}</div>
      <div class="sidebar-body">${content}</div>
    </section>`;
  }

  async #close(name: string): Promise<void> {
    const { host } = this;
    this.#opened = undefined;
    this.#closed.add(name);
    host.requestUpdate();
    await host.updateComplete;
    const opener = this.#opener as HTMLElement | undefined;
    (opener?.isConnected && opener !== document.body ? opener : host).focus();
  }
}
