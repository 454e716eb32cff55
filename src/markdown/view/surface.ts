import type { RootPart } from 'lit';
import type { Block, Definition } from '../blocks/blocks.js';
import type { MarkdownOptions } from '../../ui/element/markdown-context.js';
import { InlineReader } from '../inline/inline-reader.js';
import type { Syntax } from '../syntax.js';
import { References } from './references.js';

/** The DOM of one block, which is updated as the block grows. */
export interface BlockView<B extends Block = Block> {
  readonly element: HTMLElement;
  update(block: B): void;
  /** The element in which its text ends. */
  readonly tip?: Element;
  /** Gives the balance of its letters, once the blocks in it have their directions. Code has none. */
  orient?(): number;
}

/** What the views of one document share. */
export class Surface {
  readonly inlines: InlineReader;
  readonly references: References;
  /** Whether the text being drawn has only just arrived, and so may fade in. */
  isStreamingText = false;
  /** Identifies the text among others in its conversation. With it, the state of fence views outlasts the DOM. */
  key?: string;
  /** Set while `fade-text` is on. */
  fadeIn?: (node: Text, from: number) => void;

  #isConnected = true;
  readonly #redraws = new Map<Element, () => void>();
  readonly #parts = new Map<Element, RootPart>();
  readonly #deferred: (() => void)[] = [];

  constructor(
    readonly root: HTMLElement,
    public context: MarkdownOptions,
    readonly syntax: Syntax,
    definitions: ReadonlyMap<string, Definition>,
  ) {
    this.inlines = new InlineReader(syntax);
    this.references = new References(definitions);
  }

  get isConnected(): boolean {
    return this.#isConnected;
  }

  /** Draws something now, and again whenever the context or the registry changes. */
  keepCurrent<E extends Element>(element: E, draw: () => void): E {
    this.#redraws.set(element, draw);
    draw();
    return element;
  }

  redraw(context: MarkdownOptions): void {
    this.context = context;
    for (const [element, draw] of this.#redraws) {
      if (this.root.contains(element)) draw();
      else this.#redraws.delete(element);
    }
  }

  /** Calls back now, or when the text is back on the page. */
  whenConnected(callback: () => void): void {
    if (this.#isConnected) callback();
    else this.#deferred.push(callback);
  }

  noteNewText(node: Text, from: number): void {
    if (this.isStreamingText) this.fadeIn?.(node, from);
  }

  /** Tracks a fence view's Lit part, which must be told when it leaves the page. */
  trackPart(element: Element, part: RootPart): void {
    this.#parts.set(element, part);
  }

  releaseRemovedParts(): void {
    for (const [element, part] of this.#parts) {
      if (this.root.contains(element)) continue;
      part.setConnected(false);
      this.#parts.delete(element);
    }
  }

  setConnected(isConnected: boolean): void {
    this.#isConnected = isConnected;
    for (const part of this.#parts.values()) part.setConnected(isConnected);
    if (isConnected) for (const callback of this.#deferred.splice(0)) callback();
  }
}
