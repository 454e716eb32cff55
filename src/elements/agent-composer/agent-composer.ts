import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { refusalOfFile } from '../../core/files/attachments.js';
import type { AgentError } from '../../core/errors.js';
import type { Delay } from '../../core/events.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { errorText, formatDuration } from '../../ui/strings/format.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ClockController } from '../../ui/controllers/clock-controller.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { onSendKey } from '../../ui/element/keys.js';
import { DropController, filePicker } from '../../ui/controllers/file-input.js';
import { chipStyles } from '../../ui/styles/chip.styles.js';
import { PendingFile, type Tray } from '../../session/pending-files.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import type { ViewState } from '../../session/view-state.js';
import { styles } from './agent-composer.styles.js';
import { renderChips, renderFileErrors, type TrayActions } from './tray-view.js';
import { trayStyles } from './tray.styles.js';

/** More text than this fills the field's eight lines at any width. */
const MEASURED_LENGTH = 4000;

const DELAY_TEXTS = { stalled: 'delayStalled', reconnecting: 'delayReconnecting', held: 'delayHeld' } as const;

/**
 * The field in which the user writes, with attachments, Send and Stop. Enter sends; Shift+Enter adds a line.
 * @tag agent-composer
 * @slot tools - Controls before the field, such as a button that opens an `agent-tool-picker`.
 * @csspart base - The box.
 * @csspart notice - The line above the box that says why a run is getting nowhere, or is not being saved.
 * @csspart attachment - The chip of one attached file.
 * @csspart field - The text area.
 * @csspart button - Send, which becomes Stop.
 * @fires {CustomEvent<{ text: string; files: Attachment[] }>} agent-send - The user sent a message. Cancel it to keep the draft and send nothing.
 * @fires {CustomEvent<null>} agent-stop - The user pressed Stop. Cancel it to let the run go on.
 */
export class AgentComposer extends AgentElement {
  static override styles = [baseStyles, chipStyles, styles, trayStyles];

  /** The draft. A session keeps it, so it outlives this element. */
  @property() value = '';
  /** The hint in the empty field, in place of the built-in one. */
  @property() placeholder = '';
  /** Shows Stop in place of Send, for a host with its own state. With a store, this follows the run. */
  @property({ type: Boolean }) running = false;
  /** The files that may be attached, as for a file input, in place of the session's `accept`. */
  @property() accept = '';
  /** Takes away the picker, paste and drop of files. */
  @property({ attribute: 'no-attachments', type: Boolean }) noAttachments = false;

  @query('textarea') private field?: HTMLTextAreaElement;

  #draftKeeper?: ViewState['drafts'];
  /** The tray whose uploads a press of Send waits for. */
  #due?: Tray;
  /** The failures that were on show at that press. Any other calls it off. */
  #knownErrors: unknown[] = [];
  readonly #drop = new DropController(this, () => (this.#takesFiles ? (files) => this.attach(files) : undefined));
  readonly #clock = new ClockController(this);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    (store) => {
      const { running, status, delay } = store.getSnapshot();
      const { draft } = this.viewState.drafts;
      const storageError = this.session?.threads.error;
      const { revision } = this.viewState.pendingFiles;
      return { isRunning: running, isWaiting: status === 'waiting_confirmation', delay, draft, storageError, revision };
    },
  );

  readonly #trayActions: TrayActions = {
    retry: (pending) => {
      this.focus();
      this.#store(pending);
    },
    remove: (pending) => {
      this.#due = undefined;
      this.#discard([pending]);
      this.focus();
    },
    dismiss: () => {
      this.#tray.refusals = [];
      this.#noteFiles();
      this.focus();
    },
  };

  get #tray(): Tray {
    return this.viewState.pendingFiles.tray;
  }

  get #takesFiles(): boolean {
    return !this.noAttachments && !this.session?.noAttachments;
  }

  get #accept(): string {
    return this.accept || (this.session?.accept ?? '');
  }

  /** Adds files to the draft, as if the user had picked them. */
  attach(files: Iterable<File>): void {
    const tray = this.#tray;
    const { attachmentSize } = this.source?.limits ?? DEFAULT_LIMITS;
    tray.refusals = [];
    for (const file of files) {
      const refusal = refusalOfFile(file, this.#accept || (this.session?.fileTypes ?? ''), attachmentSize);
      const pending = refusal ? undefined : new PendingFile(file);
      if (refusal) tray.refusals.push(refusal.error);
      if (!pending) continue;
      tray.files.push(pending);
      this.#store(pending);
    }
    this.#noteFiles();
  }

  /** Moves focus to the field. */
  override focus(options?: FocusOptions): void {
    this.drawFirst();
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

  protected override updated(): void {
    const due = this.#due;
    if (!due) return;
    const isOff = due !== this.#tray || due.files.some(({ error }) => error && !this.#knownErrors.includes(error));
    if (!isOff && due.files.some(({ isBusy }) => isBusy)) return;
    this.#due = undefined;
    // Lit warns of a change that is made while it updates.
    queueMicrotask(() => (isOff ? this.requestUpdate() : this.#send()));
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const tray = this.#tray;
    const hasDraft = this.value.trim() !== '' || tray.files.some(({ error }) => !error);
    const { isRunning = false, isWaiting = false, delay, storageError } = this.#stored.value ?? {};
    // Text written while an approval waits is the user's way out of it.
    const stops = this.running || (isRunning && !(isWaiting && hasDraft));
    const label = t(stops ? 'stop' : 'send');
    const press = (event: Event): void => {
      if (!isRepeatClick(event)) (stops ? this.#stop : this.#send).call(this);
    };
    const notice = this.#due
      ? html`<p part="notice">${icon('paused')}${t('sendIsDue')}</p>`
      : delay
        ? this.#renderDelay(delay)
        : storageError && this.#renderStorageError(storageError);
    return html`<div role="status">${notice}</div>${renderFileErrors(tray, t, this.#trayActions)}<form part="base" class=${this.#drop.isOver ? 'over' : ''} @click=${this.#handleClick}>
      ${renderChips(tray, t, this.#trayActions)}
      ${this.#takesFiles ? filePicker(t('attach'), 'attach', this.#accept, (files) => this.attach(files)) : nothing}
      <slot name="tools"></slot>
      <div class="field" data-text=${this.value.slice(0, MEASURED_LENGTH)}>
        <textarea part="field" rows="1" dir="auto" aria-label=${t('message')} placeholder=${this.placeholder || t('placeholder')}
          .value=${live(this.value)} @input=${this.#handleInput} @keydown=${onSendKey(() => this.#send())} @paste=${this.#handlePaste}></textarea>
      </div>
      <button part="button" type="button" class="icon-button primary" aria-label=${label} title=${label} aria-disabled=${!stops && !hasDraft} @click=${press}>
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

  #handlePaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside it.
    const isText = data?.types.includes('text/html') && data.getData('text/plain').trim();
    if (!this.#takesFiles || !data?.files.length || isText) return;
    event.preventDefault();
    this.attach(data.files);
  }

  #store(pending: PendingFile): void {
    void pending.store(this.session, this.#noteFiles);
  }

  #discard(files: readonly PendingFile[]): void {
    this.#tray.files = this.#tray.files.filter((pending) => !files.includes(pending));
    for (const pending of files) pending.discard();
    this.#noteFiles();
  }

  /** An upload outlives this element, so whichever composer is there by then has to hear of it. */
  get #noteFiles(): () => void {
    const { viewState } = this;
    return () => {
      viewState.pendingFiles.revision++;
      viewState.notify();
      this.requestUpdate();
    };
  }

  #send(): void {
    const tray = this.#tray;
    this.requestUpdate();
    if (tray.files.some(({ isBusy }) => isBusy)) {
      this.#due = tray;
      this.#knownErrors = tray.files.map(({ error }) => error);
      return;
    }
    this.#due = undefined;
    const ready = tray.files.filter(({ stored }) => stored);
    const files = ready.flatMap(({ stored }) => stored ?? []);
    // Indentation may be meant; blank lines around the text are not.
    const text = (this.field?.value ?? '').replace(/^\s*\n/, '').trimEnd();
    if (!(text || files.length) || !ask(this, 'agent-send', { text, files })) return;
    this.value = '';
    if (this.field) this.field.value = '';
    tray.refusals = [];
    this.#discard(ready);
    void this.session?.send(text, { files });
  }

  #stop(): void {
    if (ask(this, 'agent-stop', null)) this.session?.stop();
  }
}
