import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import type { AgentEvent } from '../../core/events.js';
import { ask } from '../../ui/element/events.js';
import { onEscape } from '../../ui/element/keys.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import type { WorkspaceView } from '../agent-chat/workspace-host.js';
import { styles as buttonStyles } from './agent-launcher.styles.js';
import { styles } from './launcher-dialog.styles.js';
import type { ActivityListener, LauncherHost, LauncherView } from './launcher-host.js';

/** A phone, either way up. The panel floats over the viewport, so no container can tell. */
const SMALL_SCREEN = '(width < 480px), (height < 480px)';

/** The panel that a launcher opens. Where it covers the page it is modal. Beside the page it takes no focus by appearing. */
export class LauncherDialog implements LauncherView, ReactiveController {
  readonly closeIcon = icon('close');
  readonly #screen = matchMedia(SMALL_SCREEN);
  /** What the last update showed. */
  #wasOpen?: boolean;
  #unlisten?: () => void;

  constructor(
    private readonly host: LauncherHost,
    private readonly onActivity: ActivityListener,
  ) {
    adoptStyles(host, styles, buttonStyles);
    host.addController(this);
  }

  hostConnected(): void {
    this.#screen.addEventListener('change', this.#place);
    // Moving an element takes it out of the top layer.
    this.#place();
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#screen.removeEventListener('change', this.#place);
    this.#unlisten?.();
  }

  hostUpdated(): void {
    const { host } = this;
    this.#unlisten?.();
    if (host.isConnected) this.#unlisten = host.store.onEvent(this.#handleEvent);
    if (host.open === this.#wasOpen) return;
    // The visitor pressed the button, and has been waiting on it for this code.
    const hasWaited = this.#wasOpen === undefined && host.open && (host.renderRoot as ShadowRoot).activeElement;
    const hadFocus = this.#dialog?.matches(':focus-within');
    this.#wasOpen = host.open;
    this.#place();
    if (hasWaited || (hadFocus && !host.open)) host.focus();
  }

  render(workspace: WorkspaceView, heading: string): TemplateResult {
    const { t, hasMessages } = workspace;
    // The workspace has a slot of the same name, but only the first in a tree is filled.
    return html`<dialog part="dialog" tabindex="-1" aria-label=${heading} @close=${this.#handleClose}>
      <header role="none">
        <slot name="header"><h2 id="heading" part="heading" class="truncate" dir="auto">${heading}</h2></slot>
        ${hasMessages ? html`<button type="button" class="button muted" @click=${this.#endChat}>${t('endChat')}</button>` : nothing}
        ${iconButton(t('close'), 'close', this.#close)}
      </header>
      <div class="chat">${workspace.render()}</div>
    </dialog>`;
  }

  readonly handleKeydown = (event: KeyboardEvent): void => {
    // A menu inside goes first.
    if (this.host.open && !this.#dialog?.querySelector(':popover-open')) onEscape(this.#close)(event);
  };

  get #dialog(): HTMLDialogElement | null {
    return this.host.renderRoot.querySelector('.layer > dialog');
  }

  readonly #place = (): void => {
    const { host } = this;
    const { open } = host;
    const dialog = this.#dialog;
    const layer = dialog?.parentElement;
    // Paper has another width, and the pages are counted by now.
    if (!layer?.isConnected || !dialog || matchMedia('print').matches) return;
    const isModal = open && this.#screen.matches;
    if (isModal && dialog.matches(':modal')) return;
    const hadFocus = dialog.matches(':focus-within');
    if (!open || isModal || dialog.matches(':modal')) dialog.close();
    // Shown anew, it is above whatever the page has put in the top layer since.
    if (open && !dialog.open) layer.togglePopover(false);
    layer.togglePopover(true);
    if (isModal) dialog.showModal();
    else dialog.open = open;
    if (open && hadFocus) host.focus();
    // The browser's own choice would be End chat, which one key press would then set off.
    else if (isModal) dialog.focus();
  };

  readonly #handleEvent = (event: AgentEvent): void => {
    const { type } = event;
    if (type !== 'run-start' && type !== 'run-end' && type !== 'approval-request') return;
    const isNews = type === 'run-end' ? event.status !== 'interrupted' : type !== 'run-start' && !event.automatic;
    this.onActivity(type !== 'run-end', isNews);
  };

  readonly #handleClose = (): void => {
    this.host.open = Boolean(this.#dialog?.open);
  };

  readonly #close = (): void => {
    this.host.open = false;
    this.host.focus();
  };

  readonly #endChat = (): void => {
    const { host } = this;
    if (!ask(host, 'agent-chat-end', null)) return;
    const { threadId } = host;
    host.stop();
    // Unlike `clearHistory`, `delete` tells the user of a failure.
    host.clearHistory().catch(() => host.threads.delete(threadId));
    host.focus();
  };
}
