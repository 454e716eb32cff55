import { html, nothing, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { icon } from '../../ui/views/icons.js';
import { AgentSession } from '../agent-session/agent-session.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { dropRepeatPress, isFindKey, onEscape } from '../../ui/element/keys.js';
import { COMPOSER_PARTS, PANEL_PARTS, STREAM_PARTS } from '../../ui/element/exported-parts.js';
import { DropController } from '../../ui/controllers/file-input.js';
import { keepBox } from '../../ui/element/keep-box.js';
import { LanguageController } from '../../ui/strings/language-controller.js';
import { markAsOwn } from '../../ui/renderers/portal.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { ToolboxController } from '../../ui/controllers/toolbox-controller.js';
import { type ThreadState, viewStateOf } from '../../session/view-state.js';
import { styles } from './agent-chat.styles.js';
import { DividerController } from './divider-controller.js';
import { SourcesController } from './sources-controller.js';
import { ThreadsController } from './threads-controller.js';
import { threadsStyles } from './threads.styles.js';
import { toolsMenu } from './tools-menu.js';
import { toolsMenuStyles } from './tools-menu.styles.js';

const MAX_SUGGESTIONS = 4;

/** Prompts in an attribute: a JSON array, or text with one on each line or between bars. */
function readSuggestions(value: string | null): string[] {
  try {
    const parsed: unknown = JSON.parse(value ?? '');
    if (Array.isArray(parsed)) return parsed.map(String);
  } catch {
    // It is plain text.
  }
  return (value ?? '')
    .split(/[|｜\r\n]/)
    .map((prompt) => prompt.trim())
    .filter(Boolean);
}

/**
 * A session with the whole workspace in it: the conversation, the composer and a panel for artifacts.
 * It fills the height it is given, and has the API of `agent-session`.
 * @tag agent-chat
 * @slot header - Above the conversation.
 * @slot empty - What an empty conversation shows, in place of the greeting.
 * @slot suggestions - Below the composer of an empty conversation, in place of the suggested prompts.
 * @slot tools - Controls in the composer, before the field.
 * @slot footer - Below the composer.
 * @csspart greeting - The heading of an empty conversation.
 * @csspart suggestion - One suggested prompt.
 * @csspart threads - The `agent-thread-list`, where history is kept.
 * @csspart bar - The bar that opens that list as a drawer, under 1140 px.
 * @csspart stream - The `agent-stream`.
 * @csspart composer - The `agent-composer`.
 * @csspart tools - The Tools button.
 * @csspart picker - The `agent-tool-picker` that it opens.
 * @csspart divider - The handle between the conversation and the panel.
 * @csspart sidebar - The sidebar of sources.
 * @csspart panel - The `artifact-viewer`.
 * @fires {CustomEvent<{ text: string; files: Attachment[] }>} agent-send - The user sent a message or chose a suggestion. Cancelable.
 * @fires {CustomEvent<{ id?: string }>} agent-thread-open - The user chose a conversation or, with no id, a new one. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-thread-delete - The user deleted a conversation. Cancelable.
 * @fires {CustomEvent<null>} agent-stop - The user pressed Stop. Cancelable.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered an approval or a question. Cancelable.
 * @fires {CustomEvent<{ name: string; isOn: boolean }>} agent-tool-toggle - The user turned a tool on or off. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string }>} agent-message-copy - The user pressed Copy under a message. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string }>} agent-message-edit - The user sent an edited question. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-regenerate - The user asked for another answer. Cancelable.
 * @fires {CustomEvent<{ id: string; position: number }>} agent-version-select - The user stepped to another version. Cancelable.
 * @fires {CustomEvent<{ id: string; rating: 'up' | 'down' | null }>} agent-feedback - The user rated an answer, or took that back. Cancelable.
 * @fires {CustomEvent<null>} agent-retry - The user pressed Retry. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-cancel - The user pressed Cancel task. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-retry - The user pressed Retry task. Cancelable.
 * @fires {CustomEvent<null>} agent-error-clear - The user dismissed the error. Cancelable.
 * @fires {CustomEvent<{ id: string; version: number }>} agent-artifact-open - The user chose an artifact's card.
 * @fires {CustomEvent<{ id: string; content: string }>} agent-artifact-edit - The user saved an edit or restored a version. Cancelable.
 * @fires {CustomEvent<null>} agent-artifact-close - The user pressed Close or Back in the panel.
 * @fires {CustomEvent<null>} agent-sources-open - The user pressed All sources.
 */
export class AgentChat extends AgentSession {
  static override styles = [baseStyles, styles, threadsStyles, toolsMenuStyles];

  /** The heading of an empty conversation, in place of the built-in one. */
  @property() greeting = '';
  /** Up to four prompts to offer in an empty conversation. As text, separate them with `|`. */
  @property({ converter: readSuggestions }) suggestions: readonly string[] | string = [];
  /** The hint in the empty composer, in place of the built-in one. */
  @property() placeholder = '';

  @query('agent-composer') private composer?: HTMLElementTagNameMap['agent-composer'];
  @query('artifact-viewer') private viewer?: HTMLElementTagNameMap['artifact-viewer'];

  /** The reader's own choice in this conversation. Until they make one, the panel opens if there is room for it. */
  #wantsPanel?: boolean;
  #shownThread?: ThreadState;
  /** The card that opened the panel, which gets focus back. */
  #opener?: Element | null;
  readonly #language = new LanguageController(this);
  readonly #divider = new DividerController(this);
  readonly #sources = new SourcesController(this);
  readonly #threadList = new ThreadsController(this);
  readonly #drop = new DropController(this, () =>
    this.noAttachments ? undefined : (files) => this.composer?.attach(files),
  );
  readonly #stored = new StoreController(
    this,
    () => this.store,
    (store) => {
      const { history, turn, running } = store.getSnapshot();
      // The first update comes before storage has been asked.
      const isOpening = this.hasUpdated ? this.threads.opening : this.#threadList.isKept;
      const hasNothing = !history.length && !turn.length && !running;
      const { items, currentId } = this.threads;
      return {
        thread: viewStateOf(store).thread,
        isEmpty: hasNothing && !isOpening,
        // A conversation that is in the list has messages. Of any other, the composer's place is not known yet.
        isUnknown: hasNothing && Boolean(isOpening) && !items.some(({ id }) => id === currentId),
        hasArtifact: store.getParts('artifact').length > 0,
      };
    },
  );

  constructor() {
    super();
    new ToolboxController(this, () => this.toolbox);
  }

  override connectedCallback(): void {
    markAsOwn(this);
    keepBox(this);
    this.addEventListener('keydown', dropRepeatPress);
    super.connectedCallback();
  }

  /** Moves focus to the composer. */
  override focus(options?: FocusOptions): void {
    this.composer?.focus(options);
  }

  protected override render(): TemplateResult {
    const { t } = this.#language;
    const { thread, isEmpty, isUnknown, hasArtifact } = this.#stored.value ?? {};
    const list = this.#threadList;
    list.fit(this.#divider.hostWidth);
    this.#divider.inset = list.inset;
    const { isWide, share } = this.#divider;
    if (isEmpty || thread !== this.#shownThread) {
      this.#wantsPanel = undefined;
      this.#sources.isOpen = false;
    }
    this.#shownThread = thread;
    const hasPanel = hasArtifact && !this.#sources.isOpen && (this.#wantsPanel ?? isWide);
    return html`${list.render(t)}<div class="workspace ${this.#drop.isOver ? 'over' : ''}" .style="inset-inline-start:${list.inset}px" ?inert=${list.isDrawerOpen}><div class="main ${isEmpty ? 'blank' : isUnknown ? 'unknown' : ''}" @keydown=${this.#handleFindKey} ?inert=${(hasPanel || this.#sources.isOpen) && !isWide}>
        ${list.renderBar(t)}
        <slot name="header"></slot>
        <agent-stream part="stream" exportparts=${STREAM_PARTS} with-all-sources @agent-sources-open=${this.#sources.open} @agent-artifact-open=${this.#openPanel}></agent-stream>
        ${isEmpty ? html`<slot name="empty"><h2 part="greeting" dir="auto">${this.greeting || t('greeting')}</h2></slot>` : nothing}
        ${isUnknown ? icon('spinner') : nothing}
        <div class="dock">
          <agent-composer part="composer" exportparts=${COMPOSER_PARTS} .placeholder=${this.placeholder}>${toolsMenu(this.toolbox.groups, t)}<slot name="tools" slot="tools"></slot></agent-composer>
          ${isEmpty ? this.#renderSuggestions() : nothing}
        </div>
        <slot name="footer"></slot>
      </div>
      ${this.#sources.render(t, isWide)}
      ${hasPanel && isWide ? this.#divider.render(t('resizePanel')) : nothing}
      ${
        hasPanel
          ? html`<artifact-viewer part="panel" exportparts=${PANEL_PARTS} exit=${isWide ? 'close' : 'back'} .style=${isWide ? `inline-size:${share}%` : ''}
              @agent-artifact-close=${this.#closePanel} @keydown=${onEscape(() => this.#closePanel())}></artifact-viewer>`
          : nothing
      }</div>`;
  }

  #renderSuggestions(): TemplateResult {
    const choose = (event: Event, text: string): void => {
      if (isRepeatClick(event) || !ask(this, 'agent-send', { text, files: [] })) return;
      this.focus();
      void this.send(text);
    };
    // Vue and React give an attribute's text to the property of that name.
    const prompts = typeof this.suggestions === 'string' ? readSuggestions(this.suggestions) : (this.suggestions ?? []);
    return html`<slot name="suggestions" class="suggestions">
      ${prompts
        .slice(0, MAX_SUGGESTIONS)
        .map(
          (text) =>
            html`<button part="suggestion" type="button" class="button outlined" dir="auto" @click=${(event: Event) => choose(event, text)}>${text}</button>`,
        )}
    </slot>`;
  }

  async #openPanel(event: Event): Promise<void> {
    this.#opener = (event.target as Element).shadowRoot?.activeElement;
    this.#wantsPanel = true;
    this.#sources.isOpen = false;
    this.requestUpdate();
    await this.updateComplete;
    await this.viewer?.updateComplete;
    this.viewer?.focus({ preventScroll: true });
  }

  async #closePanel(): Promise<void> {
    this.#wantsPanel = false;
    this.requestUpdate();
    await this.updateComplete;
    (this.#opener?.isConnected ? (this.#opener as HTMLElement) : this).focus();
  }

  /** The stream hears the key itself while it has focus. */
  #handleFindKey(event: KeyboardEvent): void {
    const stream = this.renderRoot.querySelector('agent-stream');
    if (event.target !== stream && isFindKey(event) && stream?.openSearch()) event.preventDefault();
  }
}
