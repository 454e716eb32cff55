import { isBracketedFormula, isSpacedFormula } from './math-or-text.js';

export interface MathToken {
  type: 'math';
  raw: string;
  tex: string;
  isDisplay: boolean;
  /** False while the closing delimiter is yet to come. */
  isClosed: boolean;
}

/** In a text that is still arriving, these are more likely a price, a shell variable or a sentence than a formula. */
const UNLIKE_MATH =
  /^ ?(?:[\d.,]+(?![^\s]*[\\^_{=])|[A-Z_]{2,}|[({])|^[^\x20-\x7e]|^ (?:[a-z]{2}|[^\w\\])|(?:[a-z]{2,},? ){3}|.{200}/;
/** The start of a math environment. Others, such as `itemize`, are text. */
export const ENVIRONMENT =
  /^\\begin(\{\w{0,7}(?:equation|align|gather|multline|split|matrix|cases|array|math|CD)\w{0,4}\*?\})/;
/** Environments of one name nest less deeply than this. Stopping here keeps a run of openers from taking quadratic time. */
const MAX_NESTING = 4;
const LINE_START = /^$|\n$/;
const LINE_END = /^[.,。，]? *(?:\n|$)/;

function math(raw: string, tex: string, isDisplay: boolean, isClosed: boolean): MathToken {
  return { type: 'math', raw, tex, isDisplay, isClosed };
}

/** The index of the next mark that no backslash escapes. */
function find(src: string, from: number, marks: RegExp, isWanted: (mark: string) => boolean): number {
  marks.lastIndex = from;
  for (let match; (match = marks.exec(src));) if (isWanted(match[0])) return match.index;
  return -1;
}

function readDollar(src: string, isGrowing: boolean, before: string): MathToken | undefined {
  const end = find(src, 1, /\\.|[$\n]/g, (mark) => mark.length === 1);
  if (end < 0) return isGrowing && !UNLIKE_MATH.test(src.slice(1)) ? math(src, src.slice(1), false, false) : undefined;
  const [tex, after] = [src.slice(1, end), src.slice(end + 1, end + 3)];
  // A backtick means that the second sign is inside a code span.
  if (src[end] !== '$' || /^\d/.test(after) || tex.includes('`')) return undefined;
  if (tex !== tex.trim() && !isSpacedFormula(tex, before, after)) return undefined;
  return math(src.slice(0, end + 1), tex, false, true);
}

function readEnvironment(src: string, isGrowing: boolean): MathToken | undefined {
  const [opener, name] = ENVIRONMENT.exec(src) ?? [];
  if (!name) return undefined;
  const closer = `\\end${name}`;
  let depth = 0;
  const isLast = (mark: string): boolean =>
    (depth += mark === opener ? 1 : mark === closer ? -1 : 0) % MAX_NESTING === 0;
  const end = find(src, 0, /\\\w+\{[\w*]*\}/g, isLast);
  if (end < 0) return isGrowing ? math(src, src, true, false) : undefined;
  const raw = src.slice(0, end + closer.length);
  // A sentence may start by naming both commands.
  return !depth && (raw.includes('\n') || LINE_END.test(src.slice(raw.length)))
    ? math(raw, raw, true, true)
    : undefined;
}

/** The math at the start of a text: an environment, or any of the four kinds of delimiter. `before` ends where it starts. */
export function readMath(src: string, isGrowing: boolean, before = ' '): MathToken | undefined {
  const opener = src.slice(0, 2);
  if (src.startsWith('$') && opener !== '$$') return readDollar(src, isGrowing, before);
  const closer = opener === '\\(' ? '\\)' : opener === '\\[' ? '\\]' : opener === '$$' && src[2] !== '$' && opener;
  const startsLine = LINE_START.test(before);
  if (!closer) return startsLine ? readEnvironment(src, isGrowing) : undefined;

  // A second opening delimiter means that the first was plain text. Stopping there also keeps a run of them from taking quadratic time.
  const end = find(src, 2, /\\[^]|\$+|`/g, (mark) => mark === closer || mark === opener || mark === '`');
  const isClosed = end >= 0;
  const raw = isClosed ? src.slice(0, end + 2) : src;
  const tex = isClosed ? src.slice(2, end) : src.slice(2).replace(/[\\$]$/, '');
  if (isClosed ? !src.startsWith(closer, end) || !tex.trim() : !isGrowing) return undefined;
  // At the end of a text that is still arriving, only a space inside suggests that no sentence follows.
  const isAlone = startsLine && (isGrowing && raw === src ? /^\s/.test(tex) : LINE_END.test(src.slice(raw.length)));
  if (opener === '\\[' && !isBracketedFormula(tex, before, isAlone)) return undefined;
  return math(raw, tex, opener !== '\\(', isClosed);
}
