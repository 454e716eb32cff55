import { prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import type { TextSettings } from '../ui/element/markdown-context.js';
import { BlockReader } from './blocks/block-reader.js';
import type { Block, Row } from './blocks/blocks.js';
import { InlineReader } from './inline/inline-reader.js';
import { plainText } from './inline/pieces.js';

const STEP_LENGTH = 50_000;

/**
 * The words that Markdown shows, without its marks and the addresses of its links. They come in pieces, so that a
 * caller can pause in a long text. In one that `isGrowing`, a mark that is still open does not show either.
 */
export function* markdownText(text: string, { limits, allowHtml }: TextSettings, isGrowing = false): Generator<string> {
  const html = allowHtml ? prefetch(lookup('services', 'rawHtml')) : undefined;
  const syntax = { limits, html, hasCitations: false };
  const [reader, inlines] = [new BlockReader(syntax), new InlineReader(syntax)];
  const { root, footnotes, definitions } = reader.tree;
  const read = (source: string): string =>
    plainText(inlines.read(source, 0, isGrowing, (label) => definitions.get(label)).pieces);

  function* linesOf(block: Block | Row | string): Generator<string> {
    if (typeof block === 'string') yield `${block}\n`;
    else if ('cells' in block) yield `${block.cells.map(read).join(' ')}\n`;
    else if ('items' in block) for (const item of block.items) yield* linesOf(item);
    else if (block.type === 'html') yield `${plainText(html?.readBlock(block.text, limits.markdownDepth) ?? [])}\n`;
    else if ('text' in block) yield `${read(block.text)}\n`;
  }

  for (let at = 0; at < text.length;) {
    // A step ends with a line, because an unfinished one would be read again.
    const end = text.indexOf('\n', at + STEP_LENGTH) + 1 || text.length;
    reader.append(text.slice(at, (at = end)), end < text.length);
    yield '';
  }
  yield* linesOf(root);
  yield* linesOf(footnotes);
}
