import type { RootPart } from 'lit';
import { inTurn } from '../../ui/views/turns.js';
import type { Block, Definition } from '../blocks/blocks.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import { InlineReader } from '../inline/inline-reader.js';
import { fadeIn } from './fade.js';
import { References } from './references.js';

/** The DOM of one block, which follows it as it grows. */
export interface View<B extends Block = Block> {
  readonly element: HTMLElement;
  update(block: B): void;
  /** The element in which its text ends. */
  readonly tip?: Element;
}

/** What the views of one document share. */
export class Surface {
  readonly inlines: InlineReader;
  readonly references: References;
  /** Whether text that is drawn now has only just arrived. */
  isFresh = false;

  #isConnected = true;
  readonly #redraws = new Map<Element, () => void>();
  readonly #hostViews = new Map<Element, RootPart>();
  readonly #putOff: (() => void)[] = [];

  constructor(
    readonly root: HTMLElement,
    public context: MarkdownContext,
    definitions: ReadonlyMap<string, Definition>,
  ) {
    this.inlines = new InlineReader(context);
    this.references = new References(definitions);
  }

  get isConnected(): boolean {
    return this.#isConnected;
  }

  /** Draws something that depends on the context, now and whenever that changes. */
  keepCurrent<E extends Element>(element: E, draw: () => void): E {
    this.#redraws.set(element, draw);
    draw();
    return element;
  }

  setContext(context: MarkdownContext): void {
    this.context = context;
    for (const [element, draw] of this.#redraws) {
      if (this.root.contains(element)) draw();
      else this.#redraws.delete(element);
    }
  }

  /** Draws something costly in its turn. A text that has left the page takes no turns until it is back. */
  drawInTurn(draw: () => void): void {
    inTurn(() => {
      if (this.#isConnected) draw();
      else this.#putOff.push(draw);
      return 0;
    });
  }

  noteNewText(node: Text, from: number): void {
    if (this.isFresh && this.context.fadeText) fadeIn(node, from);
  }

  /** A host's view must hear when it leaves the page. */
  adoptHostView(element: Element, part: RootPart): void {
    this.#hostViews.set(element, part);
  }

  releaseRemovedHostViews(): void {
    for (const [element, part] of this.#hostViews) {
      if (this.root.contains(element)) continue;
      part.setConnected(false);
      this.#hostViews.delete(element);
    }
  }

  setConnected(isConnected: boolean): void {
    this.#isConnected = isConnected;
    for (const part of this.#hostViews.values()) part.setConnected(isConnected);
    if (isConnected) for (const draw of this.#putOff.splice(0)) this.drawInTurn(draw);
  }
}
