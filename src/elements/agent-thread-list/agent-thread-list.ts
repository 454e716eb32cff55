import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { isResponding } from '../../core/store/store.js';
import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { progressStyles } from '../../ui/styles/progress.styles.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { styles } from './agent-thread-list.styles.js';
import { renderHead, renderRows } from './list-views.js';
import { RowFocus } from './row-focus.js';
import { reveal } from './row-moves.js';
import { renderAlert, renderStatus } from './status-view.js';
import { untilNextCheck } from './thread-dates.js';
import { ThreadImport } from './thread-import.js';
import { ThreadOperations } from './thread-operations.js';
import { nameOf, type RowActions } from './thread-row.js';
import { ThreadSearch } from './thread-search.js';
import '../../features/history/strings.js';

/**
 * A session's conversations, by date: new, switch, rename, pin, search, delete with undo, export and import.
 * @tag agent-thread-list
 * @csspart new - New chat.
 * @csspart search - The search field.
 * @csspart group - The heading of a group, such as Pinned or Today.
 * @csspart thread - The row of one conversation.
 * @csspart snippet - The words around a match in a conversation's messages.
 * @csspart match - The marked words in a snippet or a title.
 * @csspart problem - The line of a row that could not be loaded or saved.
 * @csspart notice - The offer to undo a deletion, or what went wrong.
 * @fires {CustomEvent<{ id?: string }>} agent-thread-open - The user chose a conversation or, with no id, a new one. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-thread-delete - The user pressed Delete. Cancelable.
 */
export class AgentThreadList extends AgentElement {
  static override styles = [baseStyles, progressStyles, styles];

  #revealedId?: string;
  #dateTimer?: ReturnType<typeof setTimeout>;
  readonly #search = new ThreadSearch(
    () => this.markdownOptions,
    () => this.requestUpdate(),
  );
  readonly #focus = new RowFocus(this, this.#search);
  readonly #operations = new ThreadOperations(
    () => this.t,
    () => this.requestUpdate(),
  );
  readonly #importer = new ThreadImport(this, () => this.#threads);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    () => {
      const { items = [], currentId, opening, error } = this.#threads ?? {};
      const { deleted, signal } = this.viewState;
      return {
        items,
        currentId,
        opening,
        signal,
        // The same error stands for one conversation, whose row then says so.
        isUnread: error?.key === 'storage_unread' && !items.some(({ problem }) => problem === 'unloaded'),
        isWriting: isResponding(this.source?.status),
        deleted: deleted.at(-1),
      };
    },
  );

  readonly #actions: RowActions = {
    open: (id) => this.#open(id),
    setMode: (id, mode) => void this.#focus.enter(id, mode),
    rename: (info, title, keepsFocus) => {
      // The field also fires blur when Escape removes it.
      if (this.#focus.mode !== 'rename') return;
      void this.#focus[keepsFocus ? 'enter' : 'select'](info.id);
      if (title !== nameOf(info, this.t)) void this.#follow(this.#operations.rename(this.#threads, info, title));
    },
    pin: (info) => {
      void this.#focus.enter(info.id);
      void this.#follow(this.#operations.pin(this.#threads, info));
    },
    retry: (info) => {
      void this.#focus.enter(info.id);
      if (info.problem === 'unloaded') this.#open(info.id);
      else void this.#operations.retry(this.#threads, info);
    },
    save: (info, format) => {
      void this.#focus.enter(info.id);
      void this.#operations.download(this.#threads, info, format);
    },
    delete: (info) => void this.#delete(info),
  };

  get #threads(): ThreadList | undefined {
    return this.session?.threads;
  }

  /** Moves focus to the conversation on show, or else to New chat. */
  override focus(options?: FocusOptions): void {
    this.drawFirst();
    (this.#focus.find('[aria-current="true"]') ?? this.#focus.find('button'))?.focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#search.start('');
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { signal = this.viewState.signal } = this.#stored.value ?? {};
    if (signal !== this.viewState.signal) {
      this.#search.start('');
      this.#operations.failed = undefined;
      this.#importer.reset();
    }
    // A live run changes its conversation with each write, so the search waits for its end.
    if (this.#threads && !isResponding(this.source?.status)) this.#search.refresh(this.#threads);
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    clearTimeout(this.#dateTimer);
    if (this.isConnected) this.#dateTimer = setTimeout(() => this.requestUpdate(), untilNextCheck());
    const { currentId, opening } = this.#stored.value ?? {};
    if (opening || currentId === this.#revealedId) return;
    this.#revealedId = currentId;
    reveal(this.#focus.find('[aria-current="true"]'));
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const { items = [], currentId, opening, isUnread, deleted } = this.#stored.value ?? {};
    const [search, focus, { failed }] = [this.#search, this.#focus, this.#operations];
    const { length } = (focus.rows = search.arrange(items));
    /** A notice's button goes with the notice, so focus has to move. */
    const leaving = (act: () => unknown) => (): void => {
      act();
      this.requestUpdate();
      this.focus();
    };
    const dismissButton = (clear: () => unknown): TemplateResult => iconButton(t('dismiss'), 'close', leaving(clear));
    return html`<nav aria-label=${t('threads')} @keydown=${focus.handleKeydown}>
      ${renderHead(t, () => this.#open(), this.#import)}
      <input part="search" type="search" dir="auto" aria-label=${t('searchThreads')} placeholder=${t('searchThreads')} .value=${search.query}
        @input=${this.#handleSearch} @compositionend=${this.#handleSearch} />
      ${isUnread ? renderAlert(t('storage_unread'), html`<button type="button" class="button" @click=${leaving(() => this.#threads?.retry())}>${t('retry')}</button>`) : nothing}
      <div class="rows ${length ? '' : 'blank'}" @focusout=${focus.handleFocusOut}>
        <ul role="list">${renderRows(focus, { t, actions: this.#actions, search, currentId })}</ul>
      </div>
      ${renderStatus(search, { shown: length, total: items.length, isUnknown: Boolean(isUnread || opening) }, t)}
      ${
        failed
          ? renderAlert(
              t(failed.key, { name: nameOf(failed.info, t) }),
              dismissButton(() => (this.#operations.failed = undefined)),
            )
          : nothing
      }
      ${this.#importer.render(t, leaving)}
      <div role="status">${
        deleted
          ? html`<p part="notice"><span class="truncate">${t('threadDeleted', { name: nameOf(deleted.info, t) })}</span>
              <button type="button" class="button undo" @click=${this.#undo}>${t('undo')}</button>${dismissButton(() => (this.viewState.deleted = []))}</p>`
          : nothing
      }</div>
    </nav>`;
  }

  /** Keeps the focused row in view through a change that may move it. */
  async #follow(change: Promise<void>): Promise<void> {
    await change;
    await this.updateComplete;
    reveal(this.#focus.find('.row:has(:focus)'));
  }

  #open(id?: string): void {
    void this.#focus.select(id);
    if (ask(this, 'agent-thread-open', { id })) void this.#threads?.open(id);
  }

  async #delete(info: ThreadInfo): Promise<void> {
    const { id } = info;
    const [threads, focus] = [this.#threads, this.#focus];
    const { deleted } = this.viewState;
    void focus.enter(id);
    if (!threads || !ask(this, 'agent-thread-delete', { id })) return;
    const index = focus.indexOf(id);
    const neighbour = focus.rows[index + 1] ?? focus.rows[index - 1];
    if (!(await this.#operations.delete(threads, info, deleted))) return;
    await focus.select(neighbour?.id);
    focus.find('.undo')?.focus();
  }

  async #undo(event: Event): Promise<void> {
    const threads = this.#threads;
    const last = !isRepeatClick(event) && this.viewState.deleted.pop();
    if (threads && last) await this.#focus.enter(await this.#operations.undo(threads, last));
  }

  readonly #import = async (files: File[]): Promise<void> => {
    const id = await this.#importer.run(files);
    if (!id) return;
    this.#search.start('');
    await this.#focus.enter(id);
  };

  #handleSearch(event: InputEvent): void {
    // The letters of an unfinished composition are not what the user is looking for.
    if (event.isComposing) return;
    this.#focus.find('.rows')?.scrollTo(0, 0);
    this.#search.start((event.target as HTMLInputElement).value, this.#threads);
  }
}
