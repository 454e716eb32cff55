import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Attachment } from '../../core/files/attachments.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { hasFailed } from '../../core/registry/loadable.js';
import { lookup, registered } from '../../core/registry/registry.js';
import { Draft } from '../../session/draft.js';
import { ClockController } from '../../ui/controllers/clock-controller.js';
import { DropController, filePicker } from '../../ui/controllers/file-input.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { onSendKey } from '../../ui/element/keys.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { icon } from '../../ui/views/icons.js';
import { loadFailure, whenLoaded } from '../../ui/views/when-loaded.js';
import { styles } from './agent-composer.styles.js';
import { AttachmentsController } from './attachments-controller.js';
import { renderDelay, renderPendingSend, renderStorageError, renderUncheckedFiles } from './notices.js';
import type { InputPlugin } from './plugin.js';
import { hasQueue, PluginsController } from './plugins-controller.js';
import type { AttachmentContext } from './tray-host.js';

/** More text than this fills the field's eight lines at any width. Pasted at once, it becomes a file. */
const MEASURED_LENGTH = 4000;

/** No selector can tell whether a slot has anything in it. */
function markIfFilled({ currentTarget: slot }: { currentTarget: HTMLSlotElement }): void {
  slot.className = slot.assignedElements({ flatten: true }).length ? 'filled' : '';
}

/**
 * The field in which the user writes, with attachments, Send and Stop. Enter sends; Shift+Enter adds a line.
 * @tag agent-composer
 * @slot tools - Controls in a row under the field, such as a button that opens an `agent-tool-picker`.
 * @csspart base - The box.
 * @csspart notice - The line above the box that says why a run is delayed, or is not being saved.
 * @csspart attachment - The chip of one attached file.
 * @csspart model - The picker of the model.
 * @csspart meter - How full the model's context is.
 * @csspart field - The text area.
 * @csspart button - Send, which becomes Stop.
 * @fires {CustomEvent<{ text: string; files: Attachment[] }>} agent-send - The user sent a message. Cancel it to keep the draft and send nothing.
 * @fires {CustomEvent<null>} agent-stop - The user pressed Stop. Cancel it to let the run go on.
 * @fires {CustomEvent<{ model: string }>} agent-model-change - The user chose a model.
 */
export class AgentComposer extends AgentElement {
  static override styles = [baseStyles, styles];

  /** The draft. A session keeps it, so it outlives this element. */
  @property()
  set value(text: string) {
    // A first value must not replace the draft that a session already has.
    (this.hasUpdated ? this.#draft : this.#ownDraft).edit(text);
  }
  get value(): string {
    return this.#draft.text;
  }

  /** The hint in the empty field, in place of the built-in one. */
  @property() placeholder = '';
  /** Shows Stop in place of Send, for a host with its own state. With a store, this follows the run. */
  @property({ type: Boolean }) running = false;
  /** The files that may be attached, as for a file input, in place of the session's `accept`. */
  @property() accept = '';
  /** Takes away the picker, paste and drop of files. */
  @property({ attribute: 'no-attachments', type: Boolean }) noAttachments = false;

  /** Holds the text while there is no store. */
  readonly #ownDraft = new Draft();
  /** What a send that waits for files has in place of the field's text. */
  #suggestion?: string;
  /** The code that a message has waited for. */
  #awaited: unknown;
  readonly #getContext = (): AttachmentContext => {
    const { session, viewState, source, t } = this;
    return { session, viewState, t, accept: this.#accept, limits: source?.limits ?? DEFAULT_LIMITS };
  };
  readonly #attachments = new AttachmentsController(this, this.#getContext, () => this.submit(this.#suggestion));
  readonly #plugins = new PluginsController(this, this.#getContext);
  readonly #drop = new DropController(this, () => (this.#takesFiles ? (files) => this.attach(files) : undefined));
  readonly #clock = new ClockController(this);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    (store) => {
      const { running, status, delay } = store.getSnapshot();
      const { draft, thread, pendingFiles } = this.viewState;
      return {
        isRunning: running,
        isWaiting: status === 'waiting_confirmation',
        delay,
        thread,
        text: draft.text,
        storageError: this.session?.threads.error,
        filesRevision: pendingFiles.revision,
      };
    },
  );

  /** The store's draft, which takes over text that was entered before there was a store. */
  get #draft(): Draft {
    if (!this.source) return this.#ownDraft;
    const { draft } = this.viewState;
    draft.edit(draft.text || this.#ownDraft.text);
    this.#ownDraft.text = '';
    return draft;
  }

  get #field(): HTMLTextAreaElement | null | undefined {
    return this.shadowRoot?.querySelector<HTMLTextAreaElement>('[part=field]');
  }

  get #takesFiles(): boolean {
    return !this.noAttachments && !this.session?.noAttachments;
  }

  get #readyFiles(): Attachment[] {
    return this.#attachments.tray.files.flatMap(({ stored }) => stored ?? []);
  }

  get #accept(): string {
    return this.accept || (this.session?.accept ?? '');
  }

  /** Adds files to the draft, as if the user had picked them. */
  attach(files: Iterable<File>): void {
    this.#attachments.attach(files);
  }

  /** Moves focus to the field. */
  override focus(options?: FocusOptions): void {
    this.drawFirst();
    this.#field?.focus(options);
  }

  protected override updated(): void {
    const field = this.#field;
    if (!field) return;
    this.#draft.field = new WeakRef(field);
    // Setting the same text again would move the caret, and end what an input method is composing.
    if (field.value !== this.value) field.value = this.value;
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const attachments = this.#attachments;
    const plugins = this.#plugins;
    const input = plugins.loaded.composerInput;
    const hasDraft = this.value.trim() || attachments.isBusy || this.#readyFiles.length || input?.hasDraft;
    const { isRunning = false, isWaiting = false } = this.#stored.value ?? {};
    // While an approval waits, the user may send a message in place of a decision.
    const stops = this.running || (isRunning && !(isWaiting && hasDraft));
    const label = t(stops ? 'stop' : 'send');
    const press = (event: Event): void => {
      if (!isRepeatClick(event)) (stops ? this.#stop : this.submit).call(this);
    };
    const dropUnchecked = (): void => {
      attachments.dropUnchecked();
      this.focus();
    };
    return html`<div role="status">${this.#renderNotice()}</div>${renderUncheckedFiles(attachments.tray, attachments.failedLoad, t, dropUnchecked)}${attachments.loaded?.renderErrors(t)}${hasFailed(this.#awaited) ? loadFailure(this.#awaited, t) : nothing}<form part="base" class=${this.#drop.isOver ? 'over' : ''}
      @click=${this.#handleClick} @submit=${(event: Event) => event.preventDefault()}>
      ${plugins.render('renderAbove')}${attachments.loaded?.renderChips(t, input)}
      ${this.#takesFiles ? filePicker(t('attach'), 'attach', this.#accept, (files) => this.attach(files)) : nothing}
      <div class="field" data-text=${this.value.slice(0, MEASURED_LENGTH)}>
        <textarea part="field" rows="1" dir="auto" aria-label=${t('message')} placeholder=${this.placeholder || t('placeholder')}
          @input=${this.#handleInput} @keydown=${onSendKey(() => this.submit())} @paste=${this.#handlePaste}></textarea>
      </div>
      <div class="controls"><slot name="tools" @slotchange=${markIfFilled}></slot>${this.#renderControls()}${plugins.render('renderControls')}</div>
      <div class="send-buttons">${plugins.render('renderButtons')}
      <button part="button" type="button" class="icon-button primary" aria-label=${label} title=${label} aria-disabled=${!stops && !hasDraft} @click=${press}>
        ${icon(stops ? 'square' : 'arrowUp')}
      </button></div>
    </form>`;
  }

  #renderControls(): unknown {
    const { t, session, viewState } = this;
    if (!session || !registered('composerControls').size) return nothing;
    return whenLoaded(lookup('services', 'controls'), t, ({ renderControls }) =>
      renderControls(this, session, viewState.thread, t),
    );
  }

  #renderNotice(): unknown {
    const { t } = this;
    const { delay, storageError } = this.#stored.value ?? {};
    const retry = (): void => {
      this.focus();
      void this.session?.threads.retry();
    };
    const dismiss = (): void => {
      this.focus();
      this.session?.threads.clearError();
    };
    if (this.#attachments.heldSend) return renderPendingSend(t);
    return delay
      ? renderDelay(delay, this.#clock, t)
      : storageError && renderStorageError(storageError, t, retry, dismiss);
  }

  #handleClick(event: Event): void {
    const target = event.target as Element;
    // Controls, slotted or registered, keep their own focus.
    if (this.renderRoot.contains(target) && !target.closest('.controls > *')) this.focus();
  }

  #handleInput(): void {
    this.value = this.#field?.value ?? '';
  }

  #handlePaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    const text = data?.getData('text/plain') ?? '';
    if (text.length > MEASURED_LENGTH) void this.#plugins.loadInput().then((input) => input?.attachPasted(text));
    // Office programs put a picture of the copied text beside it.
    const isText = data?.types.includes('text/html') && text.trim();
    if (!this.#takesFiles || !data?.files.length || isText) return;
    event.preventDefault();
    this.attach(data.files);
  }

  /**
   * Sends the files with the field's text, or with a suggestion, which leaves that text in place.
   * @internal
   */
  submit(suggestion?: string): void {
    this.#suggestion = suggestion;
    if (this.#attachments.holdSend()) return;
    const files = this.#readyFiles;
    // Indentation is kept, and blank lines around the text are dropped.
    const typed = suggestion ?? (this.#field?.value ?? '').replace(/^\s*\n/, '').trimEnd();
    const input = this.#plugins.loaded.composerInput;
    const text = input?.compose(typed) ?? typed;
    if (!(text || files.length) || !ask(this, 'agent-send', { text, files })) return;
    if (!suggestion) {
      this.value = '';
      if (this.#field) this.#field.value = '';
    }
    if (input || !this.#needsInput(text)) return this.#send(typed, input);
    // The field is free for the next message meanwhile. One that cannot be delivered comes back to it.
    const { thread } = this.viewState;
    this.#awaited = lookup('services', 'composerInput');
    void this.#plugins.loadInput().then((loaded) => {
      if (loaded && thread === this.viewState.thread) this.#send(text, loaded);
      else this.value = this.value ? `${text}\n${this.value}` : text;
    });
  }

  /** Whether sending this now would interrupt a run that it should wait for, or take a command for a message. */
  #needsInput(text: string): unknown {
    const { session } = this;
    const { running, waiting } = session?.store.getSnapshot() ?? {};
    return (
      (hasQueue(session) && (running || waiting?.length)) ||
      (session?.commands && text[0] === '/' && !hasFailed(this.#awaited))
    );
  }

  #send(text: string, input?: InputPlugin): void {
    const takeFiles = (): Attachment[] => {
      const files = this.#readyFiles;
      this.#attachments.loaded?.clearSent();
      return files;
    };
    void (input ? input.send(text, takeFiles) : this.session?.send(text, { files: takeFiles() }));
  }

  #stop(): void {
    if (ask(this, 'agent-stop', null)) this.session?.stop();
  }
}
