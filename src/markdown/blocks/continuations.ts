import type { Block, Code } from './blocks.js';
import type { Line } from './line.js';
import { CODE_INDENT, takeQuoteMarker } from './starts.js';
import { continuesTable } from './tables.js';

const FOOTNOTE_INDENT = 2;

/** Whether a line continues an open block. If so, the block's own marker or indentation is taken off it. */
export function continues(block: Block, line: Line): boolean {
  const { body, indent } = line;
  switch (block.type) {
    case 'quote':
      if (indent >= CODE_INDENT || !body.startsWith('>')) return false;
      takeQuoteMarker(line);
      return true;
    case 'item':
      if (body ? indent < block.indent : !block.items.length) return false;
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

/** Adds a line to a code block, unless it is the closing fence. Returns whether the block stays open. */
export function addCodeLine(code: Code, line: Line): boolean {
  const { fence } = code;
  if (fence && line.indent < CODE_INDENT && line.body.startsWith(fence)) {
    const info = line.body.replace(fence.startsWith('`') ? /^`+/ : /^~+/, '').trim();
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
