import { css, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Services } from '../../core/registry/registry.js';
import type { Message } from '../../core/transcript.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { toggle } from '../../ui/views/disclosure.js';
import { foldedSection } from '../../ui/views/fold.js';
import type { Row } from '../../ui/virtual-list/row-set.js';
import { scrollBy, viewportOf } from '../../ui/virtual-list/scrolling.js';
import { VirtualList } from '../../ui/virtual-list/virtual-list.js';
import type { MessageContext } from './message-context.js';
import { renderPart } from './part-views.js';
import { type RunItem, RunItems } from './run-items.js';

/** A closed card and the gap above it. */
const ESTIMATE_PX = 38;
/** An open card has a hundred nodes or more, so even a short list of them is windowed. */
const MAX_WHOLE = 20;

const styles = css`
  .long-run > * + * {
    padding-block-start: var(--_space-3);
  }
`;

/** Draws the parts of a message that are near the view, and those that wait for the user or that the reader is sent to. */
class LongRun extends AsyncDirective {
  readonly #reader = new RunItems();
  #items: RunItem[] = [];
  #pinned: number[] = [];
  #waits = false;
  #found?: readonly string[];
  #message!: Message;
  #context!: MessageContext;
  #list?: VirtualList;

  render(message: Message, context: MessageContext): unknown {
    const { found = [], revealing } = context.viewState;
    // A match opens its fold once, so that the reader can close that again.
    const wanted = (found === this.#found ? [] : found).concat(revealing ?? []);
    const items = (this.#items = this.#reader.read(message, context, wanted));
    [this.#message, this.#context, this.#found] = [message, context, found];
    this.#pinned = [];
    this.#waits = false;
    items.forEach((item, index) => {
      const waits = 'part' in item && item.waits;
      if (waits || found.includes(item.key)) this.#pinned.push(index);
      this.#waits ||= waits;
    });

    const list = (this.#list ??= this.#createList());
    const known = new Set(list.rows.all);
    list.setItems(items.length, (index) => items[index]?.key);
    for (const row of list.rows.all) if (known.has(row)) this.#draw(row);
    if (this.#pinned.some((at) => !list.rows.all.some(({ index }) => index === at))) list.refresh();
    const revealed = revealing ? items.findIndex(({ key }) => key === revealing) : -1;
    if (revealed >= 0) list.reach(revealed);
    return list.element;
  }

  protected override disconnected(): void {
    this.#list?.setConnected(false);
  }

  protected override reconnected(): void {
    this.#list?.setConnected(true);
  }

  #createList(): VirtualList {
    const { host, listOptions } = this.#context;
    const element = Object.assign(document.createElement('div'), { className: 'long-run' });
    element.toggleAttribute('data-self-anchored');
    adoptStyles(host, styles);
    const list = new VirtualList(element, {
      ...listOptions,
      tag: 'div',
      estimate: ESTIMATE_PX,
      maxWhole: MAX_WHOLE,
      draw: (row) => this.#draw(row),
      pinned: () => this.#pinned,
      // Following stops short of the end at a card that waits.
      isAtEnd: () => Boolean(listOptions.isAtEnd?.()) && !this.#waits && (this.#context.isLive || this.#context.isLast),
    });
    list.setConnected(this.isConnected);
    // The list is not in the page yet.
    queueMicrotask(this.#takeOver(list));
    return list;
  }

  /** The list takes the place of cards that were drawn whole. Gives what puts the reader back where they were. */
  #takeOver(list: VirtualList): () => void {
    const { row, listOptions } = this.#context;
    const indexOf = (card?: { viewKey?: string }): number => this.#items.findIndex(({ key }) => key === card?.viewKey);
    const cards = [...row.querySelectorAll('tool-call-card')].filter((card) => indexOf(card) >= 0);
    const focused = cards.find((card) => card.matches(':focus-within'));
    const view = cards.length && !listOptions.isAtEnd?.() ? viewportOf(row as HTMLElement) : undefined;
    const first = view && cards.find((card) => card.offsetHeight && view.spanOf(card)[1] > view.top);
    const top = first?.getBoundingClientRect().top ?? 0;
    const cardFor = (card: (typeof cards)[number] | undefined): Element | null =>
      indexOf(card) < 0 ? null : list.rows.ensure(indexOf(card), card?.viewKey).element.querySelector('tool-call-card');
    return () => {
      if (!this.isConnected) return;
      cardFor(focused)?.shadowRoot?.querySelector<HTMLElement>('.head')?.focus({ preventScroll: true });
      if (view && indexOf(first) >= 0) {
        list.reach(indexOf(first));
        scrollBy(view.scroller, (cardFor(first)?.getBoundingClientRect().top ?? top) - top);
        listOptions.onArranged?.();
      }
      list.refresh();
    };
  }

  #draw(row: Row): void {
    const item = this.#items[row.index] as RunItem;
    const context = this.#context;
    if (!row.root) row.element.dataset.key = item.key;
    this.#list?.rows.render(
      row,
      'part' in item
        ? renderPart(item.part, item.key, this.#message, context)
        : foldedSection(
            context.markdown.t('usedTools', { count: item.count }),
            toggle(context.viewState, item.key, item.isInUse, context.redraw),
            () => nothing,
          ),
    );
  }
}

export default { render: directive(LongRun) } satisfies Services['longRun'];
