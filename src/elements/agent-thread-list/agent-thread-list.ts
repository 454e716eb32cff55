import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { isResponding } from '../../core/store/store.js';
import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { progressStyles } from '../../ui/styles/progress.styles.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { isImeKey } from '../../ui/element/keys.js';
import { filePicker } from '../../ui/controllers/file-input.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { virtualItems } from '../../ui/virtual-list/virtual-items.js';
import { styles } from './agent-thread-list.styles.js';
import { hasLeft, indexAfter, reveal } from './row-moves.js';
import { renderStatus } from './status-view.js';
import { ThreadImport } from './thread-import.js';
import { ThreadOperations } from './thread-operations.js';
import { dateFormatter, nameOf, renderRow, type RowActions, type RowMode } from './thread-row.js';
import { ThreadSearch } from './thread-search.js';
import '../../features/history/strings.js';

/**
 * A session's conversations: new, switch, rename, search, delete with undo, export and import.
 * @tag agent-thread-list
 * @csspart new - New chat.
 * @csspart search - The search field.
 * @csspart thread - The row of one conversation.
 * @csspart notice - The offer to undo a deletion, or what went wrong.
 * @fires {CustomEvent<{ id?: string }>} agent-thread-open - The user chose a conversation or, with no id, a new one. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-thread-delete - The user pressed Delete. Cancelable.
 */
export class AgentThreadList extends AgentElement {
  static override styles = [baseStyles, progressStyles, styles];

  @state() private activeId?: string;
  @state() private mode?: RowMode;

  #rows: readonly ThreadInfo[] = [];
  #focused: { row: Element; index: number } | null = null;
  #revealedId?: string;
  readonly #search = new ThreadSearch(() => this.requestUpdate());
  readonly #operations = new ThreadOperations(
    () => this.t,
    () => this.requestUpdate(),
  );
  readonly #importer = new ThreadImport(this, () => this.#threads);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    () => {
      const { items = [], currentId, opening } = this.#threads ?? {};
      const { deleted, signal } = this.viewState;
      return {
        items,
        currentId,
        opening,
        signal,
        isWriting: isResponding(this.source?.status),
        deleted: deleted.at(-1),
      };
    },
  );

  readonly #actions: RowActions = {
    open: (id) => this.#open(id),
    setMode: (id, mode) => void this.#focusRow(id, mode),
    rename: async (info, title, keepsFocus) => {
      // The field also fires blur when Escape removes it.
      if (this.mode !== 'rename') return;
      this.mode = undefined;
      if (keepsFocus) void this.#focusRow(info.id);
      if (title !== nameOf(info, this.t)) await this.#operations.rename(this.#threads, info, title);
      // Without storage, the conversation on show moves to the top.
      await this.updateComplete;
      reveal(this.#find('.row:has(:focus)'));
    },
    save: (info, format) => {
      void this.#focusRow(info.id);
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
    (this.#find('[aria-current="true"]') ?? this.#find('button'))?.focus(options);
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
      this.#operations.problems = [];
      this.#importer.reset();
    }
    // A live run changes its conversation with each write, so the search waits for its end.
    if (this.#threads && !isResponding(this.source?.status)) this.#search.refresh(this.#threads);
    const row = this.#find('.row:has(:focus)');
    this.#focused = row && { row, index: this.#rows.findIndex(({ id }) => id === row.dataset.id) };
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    // The row that had focus may be deleted in another tab, or cease to match the search.
    if (this.#focused?.row.isConnected === false) {
      const successor = this.#rows[this.#focused.index] ?? this.#rows.at(-1);
      (this.#rowOf(successor?.id)?.querySelector('button') ?? this).focus();
    }
    const { currentId, opening } = this.#stored.value ?? {};
    if (opening || currentId === this.#revealedId) return;
    this.#revealedId = currentId;
    reveal(this.#find('[aria-current="true"]'));
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const { items = [], currentId, opening, deleted } = this.#stored.value ?? {};
    const { query } = this.#search;
    const rows = (this.#rows = this.#search.filter(items));
    // Focus goes to these two, so they are drawn wherever the list is scrolled to.
    const pinned = [this.activeId, currentId].map((wanted) => rows.findIndex(({ id }) => id === wanted));
    const activeId = rows[pinned.find((index) => index >= 0) ?? 0]?.id;
    const mode = activeId === this.activeId ? this.mode : undefined;
    const view = { t, actions: this.#actions, formatDate: dateFormatter(t), currentId, activeId, mode };
    return html`<nav aria-label=${t('threads')} @keydown=${this.#handleKeydown}>
      <div class="head">
        <button part="new" type="button" class="button outlined" @click=${() => this.#open()}>${icon('plus')}${t('newChat')}</button>
        ${filePicker(t('importThread'), 'upload', ThreadImport.accept, (files) => void this.#import(files))}
      </div>
      <input part="search" type="search" dir="auto" aria-label=${t('searchThreads')} placeholder=${t('searchThreads')} .value=${query}
        @input=${this.#handleSearch} @compositionend=${this.#handleSearch} />
      <div class="rows ${rows.length ? '' : 'blank'}" @focusout=${(event: FocusEvent) => this.mode === 'menu' && hasLeft(event) && (this.mode = undefined)}>
        <ul role="list">${virtualItems(
          rows,
          ({ id }) => id,
          (info) => renderRow(info, view),
          undefined,
          pinned,
        )}</ul>
      </div>
      ${renderStatus(this.#search, { shown: rows.length, total: items.length, isOpening: Boolean(opening) }, t)}
      ${this.#operations.problems.length ? html`<p part="notice" role="alert"><span>${this.#operations.problems.map((problem) => t(...problem)).join('\n')}</span>${this.#dismissButton(() => (this.#operations.problems = []))}</p>` : nothing}
      ${this.#importer.render(t)}
      <div role="status">${
        deleted
          ? html`<p part="notice"><span class="truncate">${t('threadDeleted', { name: nameOf(deleted.info, t) })}</span>
              <button type="button" class="button undo" @click=${this.#undo}>${t('undo')}</button>${this.#dismissButton(() => (this.viewState.deleted = []))}</p>`
          : nothing
      }</div>
    </nav>`;
  }

  #dismissButton(clear: () => void): TemplateResult {
    return iconButton(this.t('dismiss'), 'close', () => {
      clear();
      this.requestUpdate();
      this.focus();
    });
  }

  #find(selector: string): HTMLElement | null {
    return this.shadowRoot?.querySelector(selector) ?? null;
  }

  #rowOf(id = ''): HTMLElement | null {
    return this.#find(`[data-id="${CSS.escape(id)}"]`);
  }

  async #focusRow(id: string | undefined, mode?: RowMode): Promise<void> {
    this.activeId = id;
    this.mode = mode;
    await this.updateComplete;
    const row = this.#rowOf(id);
    const target = row?.querySelector<HTMLElement>(mode === 'menu' ? '.menu button' : 'input, button');
    (target ?? this).focus();
    row?.scrollIntoView({ block: 'nearest' });
    if (target instanceof HTMLInputElement) target.select();
  }

  #open(id?: string): void {
    this.activeId = id;
    this.mode = undefined;
    if (ask(this, 'agent-thread-open', { id })) void this.#threads?.open(id);
  }

  async #delete(info: ThreadInfo): Promise<void> {
    const { id } = info;
    const threads = this.#threads;
    const { deleted } = this.viewState;
    void this.#focusRow(id);
    if (!threads || !ask(this, 'agent-thread-delete', { id })) return;
    const index = this.#rows.findIndex((row) => row.id === id);
    const neighbour = this.#rows[index + 1] ?? this.#rows[index - 1];
    if (!(await this.#operations.delete(threads, info, deleted))) return;
    this.activeId = neighbour?.id;
    this.requestUpdate();
    await this.updateComplete;
    this.#find('.undo')?.focus();
  }

  async #undo(event: Event): Promise<void> {
    const threads = this.#threads;
    const last = !isRepeatClick(event) && this.viewState.deleted.pop();
    if (!threads || !last) return;
    await this.#focusRow(await this.#operations.undo(threads, last));
  }

  async #import(files: File[]): Promise<void> {
    const id = await this.#importer.run(files);
    if (!id) return;
    this.#search.start('');
    await this.#focusRow(id);
  }

  #handleSearch(event: InputEvent): void {
    // The letters of an unfinished composition are not what the user is looking for.
    if (event.isComposing) return;
    this.#find('.rows')?.scrollTo(0, 0);
    this.#search.start((event.target as HTMLInputElement).value, this.#threads);
  }

  #handleKeydown(event: KeyboardEvent): void {
    if (isImeKey(event)) return;
    const { key } = event;
    const target = event.target as HTMLElement;
    const id = target.closest<HTMLElement>('.row')?.dataset.id;
    const index = this.#rows.findIndex((row) => row.id === id);
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const sibling =
      target.matches('.menu *') && (step === 1 ? target.nextElementSibling : target.previousElementSibling);
    const next = this.#rows[indexAfter(key, index, this.#rows.length)];
    if (key === 'Escape' && id && this.mode) void this.#focusRow(id);
    else if (key === 'Escape' && this.#search.query) this.#search.start('');
    else if (this.mode === 'rename') return;
    else if (key === 'F2' && id) void this.#focusRow(id, 'rename');
    else if (step && sibling) (sibling as HTMLElement).focus();
    else if (next) void this.#focusRow(next.id);
    else return;
    event.preventDefault();
  }
}
