import { BlockReader } from '../blocks/block-reader.js';
import type { Block } from '../blocks/blocks.js';
import type { MarkdownOptions } from '../../ui/element/markdown-context.js';
import type { Syntax } from '../syntax.js';
import { BlockList } from './block-list.js';
import { createView } from './create-view.js';
import { RIGHT_TO_LEFT } from './direction.js';
import { create } from './dom.js';
import { Surface, type BlockView } from './surface.js';
import { richMarkdownFor } from './widgets.js';

/** One text, which can only grow, as DOM. */
export class DocumentView {
  readonly element = create('div', 'markdown');
  readonly surface: Surface;
  readonly #reader: BlockReader;
  readonly #blocks: BlockList;
  #footnotes?: BlockList;
  #cursor?: Element;
  /** Until there is a right-to-left letter, `dir="auto"` is right and nothing is counted. */
  #isMixed = false;

  constructor(context: MarkdownOptions, syntax: Syntax) {
    this.#reader = new BlockReader(syntax);
    this.surface = new Surface(this.element, context, syntax, this.#reader.tree.definitions);
    this.#blocks = new BlockList(this.element, this.#createView);
    this.surface.keepCurrent(this.element, () => {
      const { fadeText, fenceRenderers } = this.surface.context;
      // With fence renderers it is fetched ahead, so that their fences do not show as code first.
      const rich = fadeText || fenceRenderers ? richMarkdownFor(this.surface) : undefined;
      this.surface.fadeIn = fadeText ? rich?.fadeIn : undefined;
      this.element.classList.toggle('fading', Boolean(fadeText));
    });
  }

  append(delta: string, isStreaming: boolean): void {
    const { surface } = this;
    const { root, touchedLabels, openBlocks } = this.#reader.append(delta, isStreaming);
    surface.references.review(touchedLabels.splice(0), isStreaming);
    surface.isStreamingText = isStreaming;
    this.#blocks.update(root);
    this.#updateFootnotes();
    if ((this.#isMixed ||= delta.search(RIGHT_TO_LEFT) >= 0))
      for (const blocks of [this.#blocks, this.#footnotes]) blocks?.orient();
    surface.isStreamingText = false;
    surface.releaseRemovedParts();
    const writing = openBlocks[1]?.type === 'footnote' ? this.#footnotes : this.#blocks;
    this.#moveCursor(isStreaming ? (root.items.length ? writing?.tip : this.element) : undefined);
  }

  readonly #createView = (block: Block): BlockView => {
    const view = createView(block, this.surface);
    if (block.type !== 'code') view.element.dir = 'auto';
    return view;
  };

  readonly #createNote = (block: Block, index: number): BlockView => {
    const view = this.#createView(block);
    // The browser's own count starts again in each group that can be skipped.
    view.element.setAttribute('value', String(index + 1));
    return view;
  };

  #updateFootnotes(): void {
    const { footnotes } = this.#reader.tree;
    const { groups } = this.#blocks;
    if (footnotes.items.length && !this.#footnotes) {
      const list = (groups.end = this.element.appendChild(Object.assign(create('ol', 'footnotes'), { role: 'list' })));
      this.surface.keepCurrent(list, () => (list.ariaLabel = this.surface.context.t('footnotes')));
      this.#footnotes = new BlockList(list, this.#createNote);
    } else if (!footnotes.items.length && groups.end) {
      this.element.removeChild(groups.end);
      groups.end = null;
      this.#footnotes = undefined;
    }
    this.#footnotes?.update(footnotes);
  }

  #moveCursor(tip: Element | undefined): void {
    if (tip === this.#cursor) return;
    this.#cursor?.removeAttribute('data-cursor');
    tip?.setAttribute('data-cursor', '');
    this.#cursor = tip;
  }
}
