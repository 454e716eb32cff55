import { html, nothing } from 'lit';
import { iconButton } from '../../ui/views/icon-button.js';
import type { Translate } from '../../ui/strings/strings.js';
import type { AgentSession } from '../agent-session/agent-session.js';
import { ask } from '../../ui/element/events.js';
import { onEscape } from '../../ui/element/keys.js';
import { THREADS_PARTS } from '../../ui/element/exported-parts.js';

/** From this width on, the list is a column of that width. */
const ROOMY_PX = 1140;
const COLUMN_PX = 260;

/** The list of conversations, where history is kept: a column, or a drawer with a bar that opens it. */
export class ThreadsController {
  isDrawerOpen = false;
  /** The width that the list takes from the rest. */
  inset = 0;

  constructor(private readonly host: AgentSession) {}

  get isKept(): boolean {
    const { storage, persist } = this.host;
    return Boolean(storage) || !/^\s*(false|off)\s*$/i.test(String(persist ?? false));
  }

  fit(width: number): void {
    this.inset = this.isKept && width >= ROOMY_PX ? COLUMN_PX : 0;
    this.isDrawerOpen &&= this.isKept && !this.inset;
  }

  renderBar(t: Translate): unknown {
    if (!this.isKept || this.inset) return nothing;
    const startNew = (): void => {
      if (ask(this.host, 'agent-thread-open', {})) void this.host.threads.open();
      this.host.focus();
    };
    return html`<div part="bar" class="bar">
      ${iconButton(t('threads'), 'menu', () => void this.#show(true, 'agent-thread-list'))}${iconButton(t('newChat'), 'plus', startNew)}
    </div>`;
  }

  render(t: Translate): unknown {
    const { isDrawerOpen } = this;
    if (!this.inset && !isDrawerOpen) return nothing;
    const close = (): void => void this.#show(false, '.bar button');
    // In the column, focus stays on the row, so that the reader can go on through the list.
    const handleOpen = ({ detail }: CustomEvent): unknown =>
      (isDrawerOpen || !detail.id) && this.#show(false, 'agent-composer');
    return html`<div class="threads" @keydown=${isDrawerOpen ? onEscape(close) : nothing}>
      <agent-thread-list part="threads" exportparts=${THREADS_PARTS} @agent-thread-open=${handleOpen}></agent-thread-list>
      ${isDrawerOpen ? html`<button type="button" class="scrim" aria-label=${t('close')} @click=${close}></button>` : nothing}
    </div>`;
  }

  async #show(isOpen: boolean, focused: string): Promise<void> {
    this.isDrawerOpen = isOpen;
    this.host.requestUpdate();
    await this.host.updateComplete;
    const target = this.host.renderRoot.querySelector<HTMLElement & { updateComplete?: unknown }>(focused);
    await target?.updateComplete;
    target?.focus({ preventScroll: true });
  }
}
