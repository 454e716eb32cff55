import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { hasFailed, load, peek, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { persistModeOf } from '../../session/persist.js';
import { fireEvent } from '../../ui/element/events.js';
import type { EarlyTranslate } from '../../ui/strings/early-strings.js';
import { CHAT_PATH, drawIcon, SPINNER_PATH } from '../../ui/views/draw-icon.js';
import { loadFailure } from '../../ui/views/when-loaded.js';
import { AgentChat, WORKSPACE } from '../agent-chat/agent-chat.js';
import { styles } from './agent-launcher.styles.js';
import { applyBrandColor } from './brand-color.js';
import type { LauncherView } from './launcher-host.js';
import { recall, remember } from './tab-memory.js';

const IDLE_SECONDS = 1800;

/**
 * A floating button that opens a chat, for any page. It has the API of `agent-chat`, and keeps its conversation for
 * the tab, until 30 idle minutes have passed, unless `persist` or `persist-ttl` says otherwise.
 * @tag agent-launcher
 * @slot header - In the panel's head, in place of its title. End chat and Close stay.
 * @csspart button - The floating button.
 * @csspart unread - The mark on it.
 * @csspart dialog - The panel.
 * @csspart heading - The panel's title.
 * @cssprop [--agent-launcher-offset=20px] - The distance from the window's edges, as for `inset`.
 * @cssprop [--agent-launcher-width=400px] - The panel's width.
 * @cssprop [--agent-launcher-height=640px] - The panel's height, where there is room.
 * @fires {CustomEvent<{ open: boolean }>} agent-launcher-toggle - `open` changed.
 * @fires {CustomEvent<null>} agent-chat-end - The user pressed End chat. Cancelable.
 */
export class AgentLauncher extends AgentChat {
  static override styles = [...AgentChat.styles, styles];

  /** The panel's title and the button's name, in place of the built-in one. */
  @property() heading = '';
  /** The bottom corner: `left`, `right`, `start` or `end` (the default). Put `top-` before it for a top corner. */
  @property({ reflect: true }) position?: `${'' | 'bottom-' | 'top-'}${'left' | 'right' | 'start' | 'end'}`;
  /** Any CSS colour, for the floating button, Send and Approve. What is on it turns black or white. */
  @property() color = '';
  /** Whether the panel shows. On a new page, what the visitor chose on the last one wins. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** Absent only with the lazy entry, until the visitor shows intent. */
  #dialog?: LauncherView;
  #memoryName?: string;
  #hasDefaultTtl = false;
  /** A reply or an approval came while the panel was closed. */
  #isUnread = false;
  /** A reply is arriving, or was when the last page was left. It has to be read even while the panel is closed. */
  #isRunning = false;

  constructor() {
    super();
    this.persist = 'session';
    // It runs after the chat's, which makes the workspace.
    const hostUpdate = (): void => {
      const service = peek(lookup('services', 'launcherDialog'));
      if (service && this[WORKSPACE]) this.#dialog ??= new service.LauncherDialog(this, this.#noteActivity);
    };
    this.addController({ hostUpdate });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Moving an element takes it out of the top layer. A dialog sees to that itself.
    if (!this.#dialog) this.#layer?.togglePopover(true);
  }

  /** Loads the code of the chat, which a closed launcher of the lazy entry does not have yet. */
  override async load(): Promise<void> {
    await load(lookup('services', 'launcherDialog'));
    await super.load();
  }

  /** Moves focus to the composer or, while the panel is closed, to the button. */
  override focus(options?: FocusOptions): void {
    if (this.isUpdatePending) this.performUpdate();
    if (this.open && this.#dialog) super.focus(options);
    else this.#layer?.querySelector('button')?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.open = Boolean(this.open);
    const mode = persistModeOf({ persist: this.persist });
    if (changed.has('persistTtl')) this.#hasDefaultTtl = false;
    if (this.#hasDefaultTtl || this.persistTtl == null) {
      this.#hasDefaultTtl = true;
      this.persistTtl = mode === 'session' ? IDLE_SECONDS : undefined;
    }
    const name = mode === 'off' ? '' : `${this.src} ${this.persistKey}`;
    if (name && name !== this.#memoryName)
      ({
        open: this.open = this.open,
        unread: this.#isUnread = false,
        running: this.#isRunning = false,
      } = recall(name));
    this.#memoryName = name;
    if (this.open) this.#isUnread = false;
    if (this.open || this.#isUnread || this.#isRunning) this.#prefetch();
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (changed.has('color')) applyBrandColor(this.#layer as HTMLElement, this.color ?? '');
    if (!this.#dialog && this.isConnected) this.#layer?.togglePopover(true);
    // The first value is no change, so nothing is stored for a visitor who never opens it.
    if (changed.get('open') !== !this.open) return;
    this.#remember();
    fireEvent(this, 'agent-launcher-toggle', { open: this.open });
  }

  protected override render(): TemplateResult {
    const { open, [WORKSPACE]: workspace } = this;
    const t = (workspace?.t ?? peek(lookup('services', 'earlyStrings'))?.earlyStrings(this)) as EarlyTranslate;
    const heading = this.heading?.trim() || this.strings?.chat || t('chat');
    const news =
      this.#isUnread && workspace?.hasMessages
        ? workspace.t(workspace.isWaiting ? 'waiting_confirmation' : 'newMessage')
        : '';
    const code = lookup('services', 'launcherDialog');
    const isLoading = open && !this.#dialog && !hasFailed(code);
    const toggle = ({ detail }: MouseEvent): void => {
      // A visitor who starts to type while the chat loads would press the button with each space.
      this.open = !open || (isLoading && !detail);
      this.focus();
    };
    const closeOnEscape = ({ key }: KeyboardEvent): unknown => key === 'Escape' && (this.open = false);
    const mark = isLoading
      ? drawIcon('spinner', SPINNER_PATH)
      : (open && this.#dialog?.closeIcon) || drawIcon('chat', CHAT_PATH);
    return html`<div class="layer" popover="manual" @keydown=${this.#dialog?.handleKeydown ?? closeOnEscape}>
      <button part="button" type="button" class="launch" aria-label=${heading} title=${heading} aria-haspopup="dialog" aria-expanded=${open} aria-busy=${isLoading}
        aria-describedby="news" @click=${toggle} @pointerenter=${this.#prefetch} @focus=${this.#prefetch}>${mark}${news && html`<span part="unread" class="unread"></span>`}</button>
      <span id="news" role="status">${news}</span>
      ${(workspace && this.#dialog?.render(workspace, heading)) ?? (open && hasFailed(code) ? loadFailure(code, t) : nothing)}
    </div>`;
  }

  get #layer(): HTMLElement | null | undefined {
    return this.renderRoot?.querySelector<HTMLElement>('.layer');
  }

  #prefetch(): void {
    prefetch(lookup('services', 'launcherDialog'));
  }

  readonly #noteActivity = (isRunning: boolean, isNews: boolean): void => {
    this.#isRunning = isRunning;
    this.#isUnread ||= isNews && !this.open;
    this.#remember();
    this.requestUpdate();
  };

  #remember(): void {
    if (this.#memoryName)
      remember(this.#memoryName, { open: this.open, unread: this.#isUnread, running: this.#isRunning });
  }
}
