import { html, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { AgentError } from '../../core/errors.js';
import type { Delay } from '../../core/events.js';
import { baseStyles } from '../../design/base.styles.js';
import { errorText, formatDuration } from '../../design/format.js';
import { iconButton } from '../../design/icon-button.js';
import { icon } from '../../design/icons.js';
import { AgentElement } from '../shared/agent-element.js';
import { ClockController } from '../shared/clock.js';
import { ask, isRepeatClick } from '../shared/events.js';
import { StoreController } from '../shared/store-controller.js';
import type { ViewState } from '../shared/view-state.js';
import { styles } from './agent-composer.styles.js';

/** What browsers report for a key that an input method has taken. */
const IME_KEY_CODE = 229;

/** More text than this fills the field's eight lines at any width. */
const MEASURED_LENGTH = 4000;

const DELAY_TEXTS = { stalled: 'delayStalled', reconnecting: 'delayReconnecting', held: 'delayHeld' } as const;

/**
 * The field in which the user writes, with Send and Stop. Enter sends; Shift+Enter adds a line.
 * @tag agent-composer
 * @slot tools - Controls before the field, such as a button that opens an `agent-tool-picker`.
 * @csspart base - The box.
 * @csspart notice - The line above the box that says why a run is getting nowhere, or is not being saved.
 * @csspart field - The text area.
 * @csspart button - Send, which becomes Stop.
 * @fires {CustomEvent<{ text: string }>} agent-send - The user sent a message. Cancel it to keep the draft and send nothing.
 * @fires {CustomEvent<null>} agent-stop - The user pressed Stop. Cancel it to let the run go on.
 */
export class AgentComposer extends AgentElement {
  static override styles = [baseStyles, styles];

  /** The draft. A session keeps it, so it outlives this element. */
  @property() value = '';
  /** The hint in the empty field, in place of the built-in one. */
  @property() placeholder = '';
  /** Shows Stop in place of Send, for a host with its own state. With a store, this follows the run. */
  @property({ type: Boolean }) running = false;

  @query('textarea') private field?: HTMLTextAreaElement;

  #draftKeeper?: ViewState['drafts'];
  readonly #clock = new ClockController(this);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    (store) => {
      const { running, status, delay } = store.getSnapshot();
      const { draft } = this.viewState.drafts;
      const storageError = this.session?.threads.error;
      return { isRunning: running, isWaiting: status === 'waiting_confirmation', delay, draft, storageError };
    },
  );

  /** Moves focus to the field. */
  override focus(options?: FocusOptions): void {
    this.field?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const keeper = this.source && this.viewState.drafts;
    if (keeper !== this.#draftKeeper) {
      // A draft that a session keeps stays with it. Only text that no session has yet comes along.
      const isKept = this.value === this.#draftKeeper?.draft;
      this.value = keeper?.draft || (isKept ? '' : this.value);
    } else if (keeper && !changed.has('value')) {
      this.value = keeper.draft;
    }
    this.#draftKeeper = keeper;
    this.value ??= '';
    if (keeper) keeper.draft = this.value;
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const hasText = this.value.trim() !== '';
    const { isRunning = false, isWaiting = false, delay, storageError } = this.#stored.value ?? {};
    // Text written while an approval waits is the user's way out of it.
    const stops = this.running || (isRunning && !(isWaiting && hasText));
    const label = t(stops ? 'stop' : 'send');
    const press = (event: Event): void => {
      if (!isRepeatClick(event)) (stops ? this.#stop : this.#send).call(this);
    };
    return html`<div role="status">${delay ? this.#renderDelay(delay) : storageError && this.#renderStorageError(storageError)}</div><form part="base" @click=${this.#handleClick}>
      <slot name="tools"></slot>
      <div class="field" data-text=${this.value.slice(0, MEASURED_LENGTH)}>
        <textarea part="field" rows="1" dir="auto" aria-label=${t('message')} placeholder=${this.placeholder || t('placeholder')}
          .value=${live(this.value)} @input=${this.#handleInput} @keydown=${this.#handleKeydown}></textarea>
      </div>
      <button part="button" type="button" class="icon-button primary" aria-label=${label} title=${label} aria-disabled=${!stops && !hasText} @click=${press}>
        ${icon(stops ? 'square' : 'arrowUp')}
      </button>
    </form>`;
  }

  #renderDelay(delay: Delay): TemplateResult {
    const left = delay.reason === 'held' && Math.ceil((delay.until - this.#clock.now()) / 1000) * 1000;
    // The countdown is kept from the live region, which would speak every second of it.
    return html`<p part="notice">
      ${icon('paused')}${this.t(DELAY_TEXTS[delay.reason])}
      <span aria-hidden="true">${left ? formatDuration(this.t, left) : ''}</span>
    </p>`;
  }

  #renderStorageError(error: AgentError): TemplateResult {
    const dismiss = (): void => {
      this.focus();
      this.session?.threads.clearError();
    };
    return html`<p part="notice">
      ${icon('alert')}<span title=${error.params?.detail ?? ''}>${errorText(this.t, error)}</span>${iconButton(this.t('dismiss'), 'close', dismiss)}
    </p>`;
  }

  #handleClick({ target }: Event): void {
    // What is slotted keeps its own focus.
    if (this.renderRoot.contains(target as Node)) this.focus();
  }

  #handleInput(): void {
    this.value = this.field?.value ?? '';
  }

  #handleKeydown(event: KeyboardEvent): void {
    // Safari ends the composition first, so only the key code shows that this Enter confirmed it.
    if (event.key !== 'Enter' || event.isComposing || event.keyCode === IME_KEY_CODE || event.shiftKey) return;
    // A touch keyboard has no Shift+Enter, so there Enter is the way to a new line.
    if (matchMedia('(pointer: coarse)').matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) this.#send();
  }

  #send(): void {
    // Indentation may be meant; blank lines around the text are not.
    const text = (this.field?.value ?? '').replace(/^\s*\n/, '').trimEnd();
    if (!text || !ask(this, 'agent-send', { text })) return;
    this.value = '';
    if (this.field) this.field.value = '';
    void this.session?.send(text);
  }

  #stop(): void {
    if (ask(this, 'agent-stop', null)) this.session?.stop();
  }
}
