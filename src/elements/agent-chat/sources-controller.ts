import { html, type LitElement, nothing } from 'lit';
import { iconButton } from '../../ui/views/icon-button.js';
import type { Translate } from '../../ui/strings/strings.js';
import { SIDEBAR_PARTS } from '../../ui/element/exported-parts.js';
import { onEscape } from '../../ui/element/keys.js';

/** The sidebar of sources, which is there only while the reader wants it. */
export class SourcesController {
  isOpen = false;
  #opener?: Element | null;

  constructor(private readonly host: LitElement) {}

  readonly open = async (event: Event): Promise<void> => {
    this.#opener = (event.target as Element).shadowRoot?.activeElement;
    await this.#show(true);
    this.host.renderRoot.querySelector<HTMLElement>('.sidebar button')?.focus({ preventScroll: true });
  };

  render(t: Translate, isWide: boolean): unknown {
    if (!this.isOpen) return nothing;
    const close = (): void => void this.#close();
    return html`<section part="sidebar" class="sidebar ${isWide ? '' : 'covering'}" aria-label=${t('sourcesTitle')} @keydown=${onEscape(close)}>
      <div>${t('sourcesTitle')}${iconButton(t('close'), 'close', close)}</div>
      <agent-sources exportparts=${SIDEBAR_PARTS}></agent-sources>
    </section>`;
  }

  async #close(): Promise<void> {
    await this.#show(false);
    (this.#opener?.isConnected ? (this.#opener as HTMLElement) : this.host).focus();
  }

  async #show(isOpen: boolean): Promise<void> {
    this.isOpen = isOpen;
    this.host.requestUpdate();
    await this.host.updateComplete;
  }
}
