import type { Block, Code } from './blocks.js';
import type { Line } from './line.js';
import { CODE_INDENT, takeQuoteMarker } from './starts.js';
import { continuesTable } from './tables.js';

const FOOTNOTE_INDENT = 2;
const BLOCK_START = /^(?:(?:[*+-]|\d+[.)])[ \t]|>|```|~~~)/;

/** Models put a table right under the text of a list item, and do not indent it to match. */
const mayBeRow = ({ type }: Block, body: string): boolean =>
  (type === 'paragraph' || type === 'table') && body.includes('|') && !BLOCK_START.test(body) && !/^#+ [^|]/.test(body);

/** Whether a line continues an open block. If so, the block's own marker or indentation is taken off it. */
export function continues(block: Block, line: Line, tip: Block): boolean {
  const { body, indent } = line;
  switch (block.type) {
    case 'quote':
      if (indent >= CODE_INDENT || !body.startsWith('>')) return mayBeRow(tip, body);
      takeQuoteMarker(line);
      return true;
    case 'item':
      if (body ? indent < block.indent : !block.items.length) return mayBeRow(tip, body);
      line.skip(block.indent);
      return true;
    case 'footnote':
      if (body && indent < FOOTNOTE_INDENT) return false;
      line.skip(CODE_INDENT);
      return true;
    case 'code':
      return block.fence !== '' || !body || indent >= CODE_INDENT;
    case 'table':
      return continuesTable(block, body);
    case 'html':
      return body !== '' && !/^<\/details/i.test(body);
    case 'paragraph':
    case 'overflow':
      return body !== '';
    default:
      return block.type !== 'heading' && block.type !== 'rule';
  }
}

/** Whether a line under some code is the next item of a list, and not of one that the code holds. */
function isNextItem(list: Block, body: string, { language, items }: Code): boolean {
  const [, number, marker] = /^(\d*)(.) /.exec(body) ?? [];
  const above = items.at(-1) ?? '';
  if (list.type !== 'list' || marker !== list.marker || /^(?:ya?ml|diff|markdown|md)$/i.test(language)) return false;
  return list.start ? Number(number) === list.start + list.items.length && !BLOCK_START.test(above) : !above;
}

/**
 * Whether a line that is indented too little for its list item is still part of the fence in it. If the code starts
 * that way, all of it is, up to the next item. Otherwise a new block or sentence means that the fence was never closed.
 */
export function takesOutdented(code: Code, { body, indent }: Line, openBlocks: Block[]): boolean {
  if (openBlocks.some((block) => block.type === 'quote' || isNextItem(block, body, code))) return false;
  if (!code.items[0] && code.items.length < 2) Object.assign(code, { isOutdented: true, indent });
  const isNew = code.items.at(-1) ? BLOCK_START.test(body) : !/^[a-z@/}]/.test(body);
  return code.isOutdented || body.trimEnd() === code.fence || !isNew;
}

/** Adds a line to a code block, unless it is the closing fence. Returns whether the block stays open. */
export function addCodeLine(code: Code, line: Line): boolean {
  const { fence } = code;
  if (fence && (line.indent < CODE_INDENT || code.isOutdented) && line.body.startsWith(fence)) {
    const info = line.body.replace(/`+|~+/, '').trim();
    const isAsLong = line.body[fence.length] !== fence[0];
    if (!info && !(code.inner && isAsLong)) return false;
    // Models nest a block in a Markdown document without making the outer fence longer.
    if (!info) code.inner--;
    else if (isAsLong && !info.includes('`') && /^(?:markdown|md)$/i.test(code.language)) code.inner++;
  }
  line.skip(code.indent);
  if (!fence && !line.body) {
    code.blanks += `${line.rest}\n`;
    return true;
  }
  for (const blank of code.blanks.split('\n').slice(0, -1)) code.items.push(blank);
  code.blanks = '';
  code.items.push(line.rest);
  return true;
}
