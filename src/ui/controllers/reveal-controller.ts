import type { LitElement, ReactiveController } from 'lit';
import type { Part } from '../../core/transcript.js';
import { viewKeyOf } from '../views/disclosure.js';
import type { ViewState } from '../../session/view-state.js';

/** Takes the reader to a card when its part is revealed, whether the card is drawn already or only later. */
export class RevealController implements ReactiveController {
  #unsubscribe?: () => void;

  constructor(
    private readonly host: LitElement,
    private readonly getShown: () => [ViewState, Part | undefined],
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const { host } = this;
    const [state, part] = this.getShown();
    const key = part && viewKeyOf(part);
    this.hostDisconnected();
    if (!key || !host.isConnected) return;
    this.#unsubscribe = state.onReveal((revealed) => revealed === key && host.requestUpdate());
    if (state.revealing !== key) return;
    // As for the browser's own search, whatever hides the card may open now.
    host.dispatchEvent(new Event('beforematch', { bubbles: true }));
    if (!host.getClientRects().length) return;
    state.revealing = undefined;
    host.renderRoot.querySelector<HTMLElement>('.head')?.focus({ preventScroll: true });
    host.scrollIntoView({ block: 'nearest' });
  }

  hostDisconnected(): void {
    this.#unsubscribe?.();
  }
}
