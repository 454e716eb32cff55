import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { AgentEvent } from '../../core/events.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { AgentChat } from '../agent-chat/agent-chat.js';
import { ask, report } from '../../ui/element/events.js';
import { onEscape } from '../../ui/element/keys.js';
import { styles } from './agent-launcher.styles.js';
import { applyBrandColor } from './brand-color.js';
import { recall, remember } from './tab-memory.js';

const IDLE_SECONDS = 1800;
/** A phone, either way up. The panel floats over the viewport, so no container can tell. */
const SMALL_SCREEN = '(width < 480px), (height < 480px)';

/**
 * A floating button that opens a chat, for any page. It has the API of `agent-chat`, and keeps its conversation for
 * the tab, until 30 idle minutes have passed, unless `persist` or `persist-ttl` says otherwise.
 * @tag agent-launcher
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
  /** The corner. `start` and `end` follow the writing direction; without it, the bottom end. */
  @property({ reflect: true }) position?: `${'' | 'bottom-' | 'top-'}${'left' | 'right' | 'start' | 'end'}`;
  /** Any CSS colour, for the floating button, Send and Approve. What is on it turns black or white. */
  @property() color = '';
  /** Whether the panel shows. On a new page, what the visitor chose on the last one wins. */
  @property({ type: Boolean, reflect: true }) open = false;

  @state() private unread = false;

  @query('.layer') private layer!: HTMLElement;
  @query('.launch') private button!: HTMLElement;
  @query('.layer > dialog') private dialog!: HTMLDialogElement;

  #screen?: MediaQueryList;
  #memoryName?: string;
  #hasDefaultTtl = false;
  #unlisten?: () => void;

  constructor() {
    super();
    this.persist = 'session';
  }

  override connectedCallback(): void {
    this.#screen = matchMedia(SMALL_SCREEN);
    this.#screen.addEventListener('change', this.#place);
    super.connectedCallback();
    // Moving an element takes it out of the top layer.
    this.#place();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#screen?.removeEventListener('change', this.#place);
    this.#unlisten?.();
  }

  /** Moves focus to the composer or, while the panel is closed, to the button. */
  override focus(options?: FocusOptions): void {
    if (this.isUpdatePending) this.performUpdate();
    if (this.open) super.focus(options);
    else this.button?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.open = Boolean(this.open);
    if (changed.has('persistTtl')) this.#hasDefaultTtl = false;
    if (this.#hasDefaultTtl || this.persistTtl == null) {
      this.#hasDefaultTtl = true;
      this.persistTtl = /session/i.test(`${this.persist}`) ? IDLE_SECONDS : undefined;
    }
    const name = /^\s*(off|false)/i.test(`${this.persist ?? false}`) ? '' : `${this.src} ${this.persistKey}`;
    if (name && name !== this.#memoryName) {
      const { open = this.open, unread = false } = recall(name);
      Object.assign(this, { open, unread });
    }
    this.#memoryName = name;
    if (this.open) this.unread = false;
    this.#unlisten?.();
    if (!this.isConnected) return;
    this.#unlisten = this.store.onEvent((event) => (this.unread ||= !this.open && isNews(event)));
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (changed.has('color')) applyBrandColor(this.layer, this.color ?? '');
    if (changed.has('open')) {
      const hadFocus = this.dialog.matches(':focus-within');
      this.#place();
      if (hadFocus && !this.open) this.button.focus();
    }
    // The first values are no change, so nothing is stored for a visitor who never opens it.
    const isToggled = changed.get('open') === !this.open;
    if (this.#memoryName && (isToggled || changed.get('unread') === !this.unread))
      remember(this.#memoryName, { open: this.open, unread: this.unread });
    if (isToggled) report(this, 'agent-launcher-toggle', { open: this.open });
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const { hasMessages, isWaiting } = this.workspace ?? {};
    const heading = this.heading?.trim() || t('chat');
    const news = this.unread && hasMessages ? t(isWaiting ? 'waiting_confirmation' : 'newMessage') : '';
    return html`<div class="layer" popover="manual" @keydown=${this.#handleKeydown}>
      <button part="button" type="button" class="launch primary" aria-label=${heading} title=${heading} aria-haspopup="dialog" aria-expanded=${this.open}
        aria-describedby="news" @click=${() => this.#show(!this.open)}>${icon(this.open ? 'close' : 'chat')}${news && html`<span part="unread" class="unread"></span>`}</button>
      <span id="news" class="visually-hidden" role="status">${news}</span>
      <dialog part="dialog" tabindex="-1" aria-labelledby="heading" @close=${() => (this.open = this.dialog.open)}>
        <header role="none">
          <h2 id="heading" part="heading" class="truncate" dir="auto">${heading}</h2>
          ${hasMessages ? html`<button type="button" class="button muted" @click=${this.#endChat}>${t('endChat')}</button>` : nothing}
          ${iconButton(t('close'), 'close', () => this.#show(false))}
        </header>
        <div class="chat">${super.render()}</div>
      </dialog>
    </div>`;
  }

  /** Where the panel covers the page it is modal. Beside the page it takes no focus by appearing. */
  readonly #place = (): void => {
    const { layer, dialog, open } = this;
    if (!layer?.isConnected) return;
    const isModal = Boolean(open && this.#screen?.matches);
    if (!isModal || !dialog.matches(':modal')) {
      const hadFocus = dialog.matches(':focus-within');
      if (!open || isModal || dialog.matches(':modal')) dialog.close();
      // Shown anew, it is above whatever the page has put in the top layer since.
      if (open && !dialog.open) layer.togglePopover(false);
      layer.togglePopover(true);
      if (isModal) dialog.showModal();
      else dialog.open = open;
      if (open && hadFocus) super.focus();
      // The browser's own choice would be End chat, which one key press would then set off.
      else if (isModal) dialog.focus();
    }
  };

  #show(open: boolean): void {
    this.open = open;
    this.focus();
  }

  #handleKeydown(event: KeyboardEvent): void {
    // A menu inside goes first.
    if (this.open && !this.dialog.querySelector(':popover-open')) onEscape(() => this.#show(false))(event);
  }

  #endChat(): void {
    if (!ask(this, 'agent-chat-end', null)) return;
    const { threadId } = this;
    this.stop();
    // Unlike `clearHistory`, `delete` tells the user of a failure.
    this.clearHistory().catch(() => this.threads.delete(threadId));
    this.focus();
  }
}

const isNews = (event: AgentEvent): boolean =>
  event.type === 'run-end' ? event.status !== 'interrupted' : event.type === 'approval-request' && !event.automatic;
