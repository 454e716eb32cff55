import { html, type LitElement, nothing, type ReactiveController } from 'lit';
import type { Message } from '../../toolkit/core.js';
import { isImeKey, type PartContext, type SearchTarget, type Services, viewKeyAt } from '../../toolkit/messages.js';
import { iconButton, type Translate } from '../../toolkit/ui.js';
import { elementOf, type Hit, hitsIn, nestedKeysIn, pathTo, patternOf, rangesIn, runRowOf } from './matches.js';
import { type Reading, readText } from './part-text.js';
import { bringIntoView, lengthOf, messageAt, type Thread, topIndexOf } from './positions.js';
import { styles } from './search.styles.js';
import './strings.js';

const countOf = (hits: Hit[]): number => hits.reduce((sum, { count }) => sum + count, 0);

/** Finds text in a thread that is too long for the browser's own find to see. */
class ThreadSearch implements ReactiveController {
  isOpen = false;
  #isLoading = false;
  #reading!: Reading;
  #query = '';
  #pattern?: RegExp;
  #hits: Hit[] = [];
  /** A token leaves the history's hits as they are. */
  #historyHits?: { history: readonly Message[]; pattern: RegExp; hits: Hit[] };
  /** Which match the reader is at, from 0. It is absent until they have been taken to one. */
  #position?: number;
  /** Where each new query starts from, counted from the end, which earlier pages do not change. */
  #origin = 0;
  #path: ReturnType<typeof pathTo> = [];
  #painted: [Highlight, Range][] = [];

  constructor(
    private readonly host: LitElement,
    private readonly target: SearchTarget,
    private readonly viewState: PartContext['viewState'],
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    // It waits until the rows and their cards are drawn.
    if (this.isOpen)
      void this.host.updateComplete.then(() => (this.#position === undefined ? this.#goToFirst() : this.paint()));
  }

  hostDisconnected(): void {
    this.paint();
  }

  dispose(): void {
    this.isOpen = false;
    this.viewState.found = undefined;
    this.paint();
    this.host.removeController(this);
  }

  open(query?: string): boolean {
    if (query) this.#pattern = patternOf((this.#query = query));
    this.#origin = topIndexOf(this.target) - lengthOf(this.target.thread);
    this.isOpen = true;
    // A reader who is typing already goes on at the end of their text.
    this.#update(() => (query ? this.#field?.focus() : this.#field?.select()));
    void this.#loadAll();
    return true;
  }

  render(thread: Thread, settings: Reading & { t: Translate }): unknown {
    const { t } = settings;
    this.#reading = settings;
    if (!this.isOpen)
      return html`<div part="search" class="search">${iconButton(t('findInThread'), 'search', () => this.open())}</div>`;
    this.#count(thread);
    const total = countOf(this.#hits);
    const position = Math.min(total, (this.#position ?? 0) + 1);
    const step = (by: number): (() => void) | undefined => (total ? () => this.#step(by) : undefined);
    const found = total ? t('stepsDone', { done: position, total }) : t(this.#isLoading ? 'searching' : 'noMatches');
    return html`<div part="search" class="search open" role="search" @keydown=${this.#handleKeydown}>
      <input dir="auto" enterkeyhint="search" aria-label=${t('findInThread')} placeholder=${t('findInThread')} .value=${this.#query} @input=${this.#handleInput} @compositionend=${this.#handleInput}>
      <span role="status" aria-live=${thread.running ? 'off' : 'polite'}>${this.#pattern ? found : ''}</span>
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

  /** Loads and reads the whole thread once, so that a keystroke only has to match. */
  async #loadAll(): Promise<void> {
    const { target } = this;
    this.#isLoading = true;
    if (target.thread.hasEarlier) this.#position = undefined;
    // What is loaded can still be searched, and the bar says that the rest was not.
    await (target.thread.hasEarlier && target.pages?.loadAll().catch(() => {}));
    await this.host.updateComplete;
    for (const { parts, role } of target.thread.history)
      for (const part of parts) await readText(part, role, this.#reading);
    this.#isLoading = false;
    this.#update();
  }

  #count({ history, turn }: Thread): void {
    const pattern = this.#isLoading ? undefined : this.#pattern;
    this.#hits = [];
    if (!pattern) return;
    if (this.#historyHits?.history !== history || this.#historyHits.pattern !== pattern)
      this.#historyHits = { history, pattern, hits: hitsIn(history, 0, pattern, this.#reading) };
    this.#hits = this.#historyHits.hits.concat(hitsIn(turn, history.length, pattern, this.#reading));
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
    this.isOpen = false;
    this.#historyHits = this.viewState.found = undefined;
    this.host.renderRoot.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    this.#update(() => this.paint());
  }

  /** Goes to the first match from where the reader was, or else to the last of all. */
  #goToFirst(): void {
    if (!this.#hits.length) return void this.paint();
    const from = lengthOf(this.target.thread) + this.#origin;
    this.#position = Math.min(countOf(this.#hits.filter(({ index }) => index < from)), countOf(this.#hits) - 1);
    this.#step(0);
  }

  #step(by: number): void {
    const total = countOf(this.#hits);
    if (!total) return;
    this.#position = (Math.min(this.#position ?? 0, total - 1) + by + total) % total;
    const [{ index, part }, nth] = this.#current as [Hit, number];
    const message = messageAt(this.target.thread, index) as Message;
    if (by) this.#origin = index - lengthOf(this.target.thread);
    const key = viewKeyAt(message, message.parts.indexOf(part));
    this.#path = pathTo(part, message, nth, this.#pattern as RegExp, this.#reading);
    this.viewState.found = this.#path.map(([holder]) => holder);
    for (const holder of [key, ...nestedKeysIn(part, this.#pattern)])
      this.viewState.choices.set(`${holder}:open`, true);
    const row = this.target.reach(index);
    const element = runRowOf(key, row) ?? elementOf(part, message, row);
    // As for the browser's own search, whatever hides the match may open now.
    element.dispatchEvent(new Event('beforematch', { bubbles: true }));
    for (const card of [element, ...element.querySelectorAll('tool-call-card')])
      (card as Partial<LitElement>).requestUpdate?.();
    this.#update(() => bringIntoView(this.target, this.paint() ?? element));
  }

  /** The hit that the reader is at, and which of its matches. */
  get #current(): [Hit, number] | [] {
    let rest = this.#position ?? Infinity;
    const hit = this.#hits.find(({ count }) => (rest -= count) < 0);
    return hit ? [hit, rest + hit.count] : [];
  }

  /** Marks the matches in the rows that are drawn, without touching their DOM, and gives the current one. */
  paint(): Range | undefined {
    for (const [highlight, range] of this.#painted.splice(0)) highlight.delete(range);
    const pattern = this.#pattern;
    if (!this.isOpen || !pattern || !this.host.isConnected) return undefined;
    const [hit, nth = 0] = this.#current;
    let current: Range | undefined;
    for (const { index, element } of this.target.list.rows.all) {
      for (const range of rangesIn(element, pattern)) this.#mark('agent-match', range, 0);
      const message = messageAt(this.target.thread, index);
      if (index !== hit?.index || !message) continue;
      // A long run draws only some of its parts, so the matches are counted within the innermost one.
      const [key, at = nth] = this.#path.findLast(([holder]) => runRowOf(holder, element)) ?? [];
      const ranges = rangesIn((key && runRowOf(key, element)) || elementOf(hit.part, message, element), pattern);
      current = ranges[at] ?? ranges.at(-1);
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

const search: Services['search'] = { styles, readText, create: (...given) => new ThreadSearch(...given) };

export default search;
