import type { Block, Container } from '../blocks/blocks.js';
import { directionOf, Tally } from './direction.js';
import { create, setAttribute } from './dom.js';
import { type Grouping, Groups } from './groups.js';
import type { BlockView } from './surface.js';

export function blockGroup(): HTMLElement {
  const group = create('div', 'run');
  group.role = 'none';
  return group;
}

const BLOCKS: Grouping = { direct: 24, size: 24, skipOffscreenAfter: 64, create: blockGroup };
/** In a list or a quote, a block with fewer left-to-right letters than this is a name, and stays in line with the rest. */
const SENTENCE_LETTERS = 20;

interface Slot {
  view: BlockView;
  kind: string;
  block?: Block;
  revision?: number;
}

/** A view can be reused for any block of the same kind. */
function kindOf(block: Block): string {
  if (block.type === 'heading') return block.tag;
  if (block.type === 'quote') return block.alert ?? 'quote';
  return block.type === 'list' ? `list${block.marker}` : block.type;
}

/** The views of a container's blocks. An update skips the blocks that were already final. */
export class BlockList {
  readonly groups: Groups;
  readonly #slots: Slot[] = [];
  readonly #tally = new Tally();
  #fixed = 0;

  constructor(
    parent: HTMLElement,
    private readonly createView: (block: Block, index: number) => BlockView,
    grouping: Grouping = BLOCKS,
  ) {
    this.groups = new Groups(parent, grouping);
  }

  get views(): BlockView[] {
    return this.#slots.map(({ view }) => view);
  }

  get tip(): Element | undefined {
    return this.#slots.at(-1)?.view.tip;
  }

  update({ items, fixed }: Container): void {
    const slots = this.#slots;
    for (let index = this.#fixed; index < items.length; index++) {
      const block = items[index] as Block;
      const old = slots[index];
      if (old?.block === block && old.revision === block.revision) continue;
      const kind = kindOf(block);
      const slot = old?.kind === kind ? old : { view: this.createView(block, index), kind };
      slot.view.update(block);
      slots[index] = Object.assign(slot, { block, revision: block.revision });
      if (!old) this.groups.append(index, slot.view.element);
      else if (old !== slot) old.view.element.replaceWith(slot.view.element);
    }
    while (slots.length > items.length) slots.pop()?.view.element.remove();
    this.groups.trim(items.length);
    this.#fixed = fixed;
  }

  /** Sets the direction of each block, and gives the balance of them all. */
  orient(isNested?: boolean): number {
    return this.#tally.of(this.#slots, this.#fixed, ({ view }) => {
      if (!view.orient) return 0;
      const balance = view.orient();
      const follows = isNested && balance <= 0 && balance > -SENTENCE_LETTERS;
      setAttribute(view.element, 'dir', follows ? undefined : directionOf(balance));
      return balance;
    });
  }
}
