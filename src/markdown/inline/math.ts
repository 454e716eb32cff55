export interface MathToken {
  type: 'math';
  raw: string;
  tex: string;
  isDisplay: boolean;
  /** False while the closing delimiter is yet to come. */
  isClosed: boolean;
}

/** In a text that is still arriving, these are more likely a price, a shell variable or a sentence than a formula. */
const UNLIKE_MATH = /^(?:[\d.,]+(?![^\s]*[\\^_{=])|[A-Z_]{2,}|[({])|^[^\x20-\x7e]|(?:[a-z]{2,},? ){3}|.{200}/;

function math(raw: string, tex: string, isDisplay: boolean, isClosed: boolean): MathToken {
  return { type: 'math', raw, tex, isDisplay, isClosed };
}

/** The index of the next mark that no backslash escapes. */
function find(src: string, from: number, marks: RegExp, isWanted: (mark: string) => boolean): number {
  marks.lastIndex = from;
  for (let match; (match = marks.exec(src));) if (isWanted(match[0])) return match.index;
  return -1;
}

function readDollar(src: string, isGrowing: boolean): MathToken | undefined {
  if (/^\$\s/.test(src)) return undefined;
  const end = find(src, 1, /\\.|[$\n]/g, (mark) => mark.length === 1);
  if (end < 0) return isGrowing && !UNLIKE_MATH.test(src.slice(1)) ? math(src, src.slice(1), false, false) : undefined;
  const tex = src.slice(1, end);
  // A backtick means that the second sign is inside a code span.
  if (src[end] !== '$' || /\s/.test(src.charAt(end - 1)) || /\d/.test(src.charAt(end + 1)) || tex.includes('`')) {
    return undefined;
  }
  return math(src.slice(0, end + 1), tex, false, true);
}

/** The math at the start of a text, between any of the four kinds of delimiter. */
export function readMath(src: string, isGrowing: boolean): MathToken | undefined {
  const opener = src.slice(0, 2);
  if (src.startsWith('$') && opener !== '$$') return readDollar(src, isGrowing);
  const closer = opener === '\\(' ? '\\)' : opener === '\\[' ? '\\]' : opener === '$$' && src[2] !== '$' && opener;
  if (!closer) return undefined;

  const isDisplay = opener !== '\\(';
  // A second opening delimiter means that the first was plain text. Stopping there also keeps a run of them from taking quadratic time.
  const end = find(src, 2, /\\[^]|\$+|`/g, (mark) => mark === closer || mark === opener || mark === '`');
  if (end < 0) return isGrowing ? math(src, src.slice(2).replace(/[\\$]$/, ''), isDisplay, false) : undefined;
  const tex = src.slice(2, end);
  return src.startsWith(closer, end) && tex.trim() ? math(src.slice(0, end + 2), tex, isDisplay, true) : undefined;
}
