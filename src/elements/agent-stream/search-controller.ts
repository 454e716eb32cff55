import { html, type LitElement, nothing, type ReactiveController } from 'lit';
import type { Message } from '../../core/transcript.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { Translate } from '../../ui/strings/strings.js';
import { viewKeyAt } from '../../ui/views/disclosure.js';
import { isImeKey } from '../../ui/element/keys.js';
import { viewOf } from '../../ui/virtual-list/scrolling.js';
import type { ViewState } from '../../session/view-state.js';
import { MAX_WHOLE } from '../../ui/virtual-list/virtual-list.js';
import { elementOf, type Hit, hitsIn, patternOf, rangesIn } from './matches.js';
import { lengthOf, messageAt, type Thread } from './thread.js';
import type { ThreadView } from './thread-view.js';

const countOf = (hits: Hit[]): number => hits.reduce((sum, { count }) => sum + count, 0);

/** Finds text in a thread that is too long for the browser's own find to see. */
export class SearchController implements ReactiveController {
  #isOpen = false;
  #isLoading = false;
  #query = '';
  #viewSignal?: AbortSignal;
  #pattern?: RegExp;
  #hits: Hit[] = [];
  /** A token leaves the history's hits as they are. */
  #earlier?: { history: readonly Message[]; pattern: RegExp; hits: Hit[] };
  /** Which match the reader is at, from 0. It is absent until they have been taken to one. */
  #position?: number;
  /** Where each new query starts from, counted from the end, which earlier pages do not change. */
  #origin = 0;
  #painted: [Highlight, Range][] = [];

  constructor(
    private readonly host: LitElement,
    private readonly view: ThreadView,
    private readonly getViewState: () => ViewState,
  ) {
    host.addController(this);
    view.onScroll = () => this.#paint();
  }

  hostUpdated(): void {
    // After the host has drawn its rows, and they their cards.
    if (this.#isOpen)
      void this.host.updateComplete.then(() => (this.#position === undefined ? this.#begin() : this.#paint()));
  }

  hostDisconnected(): void {
    this.#paint();
  }

  /** Says whether the thread has a search. */
  open(): boolean {
    if (!this.#isOpen && !isLong(this.view.thread)) return false;
    const { element, rows } = this.view.messages.list;
    const { top, spanOf } = viewOf(element);
    this.#origin = (rows.all.find((row) => spanOf(row.element)[1] > top)?.index ?? 0) - lengthOf(this.view.thread);
    this.#isOpen = true;
    this.#update(() => this.#field?.select());
    void this.#loadAll();
    return true;
  }

  render(thread: Thread, t: Translate): unknown {
    const isForgotten = this.#viewSignal?.aborted;
    this.#viewSignal = this.getViewState().signal;
    if (thread.id !== this.view.thread.id || isForgotten) {
      this.#isOpen = false;
      this.#query = '';
      this.#pattern = this.#position = this.#earlier = undefined;
    }
    if (!this.#isOpen)
      return isLong(thread)
        ? html`<div part="search" class="search">${iconButton(t('findInThread'), 'search', () => this.open())}</div>`
        : nothing;
    this.#count(thread);
    const total = countOf(this.#hits);
    const position = Math.min(total, (this.#position ?? 0) + 1);
    const step = (by: number): (() => void) | undefined => (total ? () => this.#step(by) : undefined);
    const found = total ? t('stepsDone', { done: position, total }) : this.#pattern ? t('noMatches') : '';
    return html`<div part="search" class="search open" role="search" @keydown=${this.#handleKeydown}>
      <input dir="auto" enterkeyhint="search" aria-label=${t('findInThread')} placeholder=${t('findInThread')} .value=${this.#query} @input=${this.#handleInput} @compositionend=${this.#handleInput}>
      <span role="status" aria-live=${thread.running ? 'off' : 'polite'}>${this.#isLoading ? t('searching') : found}</span>
      ${iconButton(t('previousMatch'), 'arrowUp', step(-1))}${iconButton(t('nextMatch'), 'arrowDown', step(1))}${iconButton(t('closeSearch'), 'close', () => this.#close())}
      ${thread.hasEarlier && !this.#isLoading ? html`<small role="alert">${t('earlierNotSearched')}</small>` : nothing}
    </div>`;
  }

  get #field(): HTMLInputElement | null {
    return this.host.renderRoot.querySelector('.search input');
  }

  #update(then?: () => unknown): void {
    this.host.requestUpdate();
    void this.host.updateComplete.then(then);
  }

  async #loadAll(): Promise<void> {
    if (!this.view.thread.hasEarlier) return;
    this.#isLoading = true;
    // What is loaded can still be searched, and the bar says that the rest was not.
    await this.view.pages?.loadAll().catch(() => {});
    this.#isLoading = false;
    this.#position = undefined;
    this.#update();
  }

  #count({ history, turn }: Thread): void {
    const pattern = this.#isLoading ? undefined : this.#pattern;
    this.#hits = [];
    if (!pattern) return;
    if (this.#earlier?.history !== history || this.#earlier.pattern !== pattern)
      this.#earlier = { history, pattern, hits: hitsIn(history, 0, pattern) };
    this.#hits = this.#earlier.hits.concat(hitsIn(turn, history.length, pattern));
  }

  readonly #handleInput = (event: InputEvent): void => {
    const { value } = event.target as HTMLInputElement;
    if (event.isComposing || value === this.#query) return;
    this.#pattern = patternOf((this.#query = value));
    this.#position = undefined;
    this.#update();
  };

  readonly #handleKeydown = (event: KeyboardEvent): void => {
    const isEnter = event.key === 'Enter' && event.target === this.#field;
    if (isImeKey(event) || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    if (isEnter) this.#step(event.shiftKey ? -1 : 1);
    else this.#close();
  };

  #close(): void {
    this.#isOpen = false;
    this.#earlier = undefined;
    this.host.renderRoot.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    this.#update(() => this.#paint());
  }

  /** Goes to the first match from where the reader was, or else to the last of all. */
  #begin(): void {
    if (!this.#hits.length) return void this.#paint();
    const from = lengthOf(this.view.thread) + this.#origin;
    this.#position = Math.min(countOf(this.#hits.filter(({ index }) => index < from)), countOf(this.#hits) - 1);
    this.#step(0);
  }

  #step(by: number): void {
    const total = countOf(this.#hits);
    if (!total) return;
    this.#position = (Math.min(this.#position ?? 0, total - 1) + by + total) % total;
    const [{ index, part }] = this.#current as [Hit, number];
    const message = messageAt(this.view.thread, index) as Message;
    if (by) this.#origin = index - lengthOf(this.view.thread);
    const key = viewKeyAt(message, message.parts.indexOf(part));
    if (part.type !== 'text') this.getViewState().choices.set(`${key}:open`, true);
    const element = elementOf(part, message, this.view.reach(index));
    // As for the browser's own search, whatever hides the match may open now.
    element.dispatchEvent(new Event('beforematch', { bubbles: true }));
    (element as Partial<LitElement>).requestUpdate?.();
    this.#update(() => this.view.bringIntoView(this.#paint() ?? element));
  }

  /** The hit that the reader is at, and which of its matches. */
  get #current(): [Hit, number] | [] {
    let rest = this.#position ?? Infinity;
    const hit = this.#hits.find(({ count }) => (rest -= count) < 0);
    return hit ? [hit, rest + hit.count] : [];
  }

  /** Marks the matches in the rows that are drawn, without touching their DOM, and gives the current one. */
  #paint(): Range | undefined {
    for (const [highlight, range] of this.#painted.splice(0)) highlight.delete(range);
    const pattern = this.#pattern;
    if (!this.#isOpen || !pattern || !this.host.isConnected) return undefined;
    const [hit, nth = 0] = this.#current;
    let current: Range | undefined;
    for (const { index, element } of this.view.messages.list.rows.all) {
      for (const range of rangesIn(element, pattern)) this.#mark('agent-match', range, 0);
      const message = messageAt(this.view.thread, index);
      if (index !== hit?.index || !message) continue;
      const ranges = rangesIn(elementOf(hit.part, message, element), pattern);
      current = ranges[nth] ?? ranges.at(-1);
    }
    if (current) this.#mark('agent-current-match', current, 1);
    return current?.getClientRects().length ? current : undefined;
  }

  #mark(name: string, range: Range, priority: number): void {
    if (!CSS.highlights) return;
    const highlight = CSS.highlights.get(name) ?? Object.assign(new Highlight(), { priority });
    CSS.highlights.set(name, highlight.add(range));
    this.#painted.push([highlight, range]);
  }
}

function isLong(thread: Thread): boolean {
  return Boolean(thread.hasEarlier) || lengthOf(thread) > MAX_WHOLE;
}
