import { html, render } from 'lit';
import { icon } from '../../ui/views/icons.js';
import type { StringKey } from '../../ui/strings/strings.js';
import type { Alert, Block, Container, Item, List } from '../blocks/blocks.js';
import { BlockList, blockGroup } from './block-list.js';
import { create, setAttribute } from './dom.js';
import type { Grouping } from './groups.js';
import type { Surface, BlockView } from './surface.js';
import { TextView } from './text-views.js';

export type CreateView = (block: Block, surface: Surface) => BlockView;

const ITEMS: Grouping = { direct: 50, size: 25, skipOffscreenAfter: 64, create: blockGroup };

const ALERT_TITLES: Record<Alert, StringKey> = {
  note: 'alertNote',
  tip: 'alertTip',
  important: 'alertImportant',
  warning: 'alertWarning',
  caution: 'alertCaution',
};

export class ContainerView<C extends Container> implements BlockView<C> {
  protected readonly blocks: BlockList;

  constructor(
    readonly element: HTMLElement,
    createView: (block: Block, index: number) => BlockView,
    grouping?: Grouping,
  ) {
    this.blocks = new BlockList(element, createView, grouping);
  }

  get tip(): Element | undefined {
    return this.blocks.tip;
  }

  update(container: C): void {
    this.blocks.update(container);
  }

  orient(): number {
    return this.blocks.orient(true);
  }
}

export function createAlert(kind: Alert, surface: Surface): HTMLElement {
  const alert = create('div', `callout ${kind}`);
  alert.role = 'note';
  const title = alert.appendChild(create('div', 'callout-title'));
  const picture = kind === 'warning' || kind === 'caution' ? 'alert' : 'info';
  // The title is in the reader's language, which must not decide the direction of the text.
  surface.keepCurrent(title, () =>
    render(html`${icon(picture)}<bdi>${surface.context.t(ALERT_TITLES[kind])}</bdi>`, title),
  );
  return alert;
}

/** In a tight list, an item's text is no paragraph. */
const textTag = (isLoose: boolean): string => (isLoose ? 'p' : 'div');

class ItemView extends ContainerView<Item> {
  #checkbox?: HTMLInputElement;

  constructor(
    list: ListView,
    private readonly surface: Surface,
    createView: CreateView,
  ) {
    super(create('li'), (block) =>
      block.type === 'paragraph' ? new TextView(textTag(list.isLoose), surface) : createView(block, surface),
    );
  }

  override update(item: Item): void {
    const { checked } = item;
    setAttribute(this.element, 'class', checked === undefined ? undefined : 'task');
    if (checked !== undefined) (this.#checkbox ??= this.#addCheckbox()).toggleAttribute('checked', checked);
    else this.#checkbox = this.#checkbox?.remove() ?? undefined;
    super.update(item);
  }

  setLoose(isLoose: boolean): void {
    for (const view of this.blocks.views) {
      if (view instanceof TextView && view.element.localName === textTag(!isLoose)) view.retag(textTag(isLoose));
    }
  }

  #addCheckbox(): HTMLInputElement {
    const box = Object.assign(create('input'), { type: 'checkbox', disabled: true });
    this.element.prepend(box);
    return this.surface.keepCurrent(box, () => (box.ariaLabel = this.surface.context.t('checklistItem')));
  }
}

export class ListView extends ContainerView<List> {
  isLoose = false;

  constructor({ start }: List, surface: Surface, createView: CreateView) {
    const createItem = (_item: Block, index: number): BlockView => {
      const view = new ItemView(this, surface, createView);
      // A group that can be skipped counts from 1 again, unless its first item says otherwise.
      const startsGroup = index >= ITEMS.direct && (index - ITEMS.direct) % ITEMS.size === 0;
      if (start !== undefined && startsGroup) view.element.setAttribute('value', String(start + index));
      return view;
    };
    super(create(start === undefined ? 'ul' : 'ol'), createItem, ITEMS);
  }

  override update(list: List): void {
    const { start = 1, isLoose, items } = list;
    setAttribute(this.element, 'start', start === 1 ? undefined : String(start));
    const last = start + items.length - 1;
    setAttribute(
      this.element,
      'data-digits',
      list.start === undefined || last < 100 ? undefined : last < 1000 ? '3' : '4',
    );
    // With an explicit role, every browser still treats it as one list when later items are in groups.
    setAttribute(this.element, 'role', items.length > ITEMS.direct ? 'list' : undefined);
    if (isLoose !== this.isLoose) for (const item of this.blocks.views as ItemView[]) item.setLoose(isLoose);
    this.isLoose = isLoose;
    super.update(list);
  }
}
