import type { Heading, Html, Overflow, Paragraph } from '../blocks/blocks.js';
import type { Piece } from '../inline/pieces.js';
import { balanceOf } from './direction.js';
import { create } from './dom.js';
import { InlineView } from './inline-view.js';
import { LineChunks } from './line-chunks.js';
import { patch } from './patch.js';
import { keepingSelection } from '../../ui/virtual-list/selection.js';
import type { Surface, BlockView } from './surface.js';
import { limitNote } from './widgets.js';

export class TextView implements BlockView<Paragraph | Heading> {
  readonly #inline: InlineView;

  constructor(tag: string, surface: Surface) {
    this.#inline = new InlineView(document.createElement(tag), surface);
  }

  get element(): HTMLElement {
    return this.#inline.element;
  }

  get tip(): Element {
    return this.element;
  }

  update(block: Paragraph | Heading): void {
    this.#inline.update(block.text, block.isOpen, block.type === 'paragraph' ? block.limit : undefined);
  }

  orient(): number {
    return this.#inline.balance;
  }

  /** Puts the same nodes in another element, as when a list turns out to be loose. */
  retag(tag: string): void {
    const old = this.element;
    const element = (this.#inline.element = document.createElement(tag));
    if (old.dir) element.dir = old.dir;
    keepingSelection(old.parentNode ?? old, () => {
      while (old.firstChild) element.append(old.firstChild);
      old.replaceWith(element);
    });
  }
}

export class HtmlView implements BlockView<Html> {
  readonly element = create('div', 'html');
  #drawn: Piece[] = [];

  constructor(private readonly surface: Surface) {}

  update({ text }: Html): void {
    const { html, limits } = this.surface.syntax;
    const next = html?.readBlock(text, limits.markdownDepth) ?? [];
    patch(this.element, this.#drawn, next, this.surface);
    this.#drawn = next;
  }

  orient(): number {
    return balanceOf(this.#drawn);
  }
}

export class OverflowView implements BlockView<Overflow> {
  readonly element = create('div', 'overflow');
  readonly #lines: LineChunks;

  constructor({ limit }: Overflow, surface: Surface) {
    this.element.append(limitNote(limit, surface));
    this.#lines = new LineChunks(this.element, surface);
  }

  update(block: Overflow): void {
    this.#lines.update(block);
  }
}
