import type { BlockTree } from './tree.js';

/** A line that is longer than this is shown as it stands, so that a looping model's output is not held back. */
const MAX_LENGTH = 1000;

const CONTAINER_MARKERS = /^(?:[\s>]|[*+-][ \t]|\d{1,9}[.)][ \t])*/;
/** What may yet become a bullet, heading, rule, underline, fence or delimiter row. */
const MARKERS_ONLY = /^(?:[\s*+=_#`~|:-]*|\d{1,9}[.)])$/;
/** What may yet become a checkbox, an alert or a footnote, and a link definition with half an address. */
const BRACKETED = /^\[(?:[ xX]?\]?|![a-z]*|\^\S*(?<!:)|(?!\^)[^\]]+\]:\s*\S*(?:\s+(?:["'(].*)?)?)$/i;

/** Whether the last line, which is still arriving, is too short to classify. Showing it would flash markers. */
export function isUndecided({ tip, openBlocks, syntax }: BlockTree, line: string): boolean {
  if (line.length > MAX_LENGTH) return false;
  if (tip.type === 'code' && tip.fence) return /^[\s>]*(?:`*|~*)$/.test(line);
  const rest = line.replace(CONTAINER_MARKERS, '');
  if (MARKERS_ONLY.test(rest) || BRACKETED.test(rest)) return true;
  if (syntax.html && /^<(?:\/?[a-z][^>]*|\/)?$/i.test(rest)) return true;
  return /^\d{1,9}$/.test(rest) && openBlocks.some(({ type }) => type === 'list');
}
