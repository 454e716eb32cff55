/** A run of `*`, `_` or `~`, before it is known what it pairs with. */
export interface DelimiterToken {
  type: 'delimiter';
  raw: string;
  canOpen: boolean;
  canClose: boolean;
  /** While streaming, it is shown as emphasis even before its closing run arrives. */
  expectsCloser: boolean;
}

const CJK =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{scx=Bopomofo}\\u3000-\\u303f\\uff00-\\uffef';
// Each looks at the end of the text before a run, or at the start of the text after it.
const SPACE = [/(?:^|\s)$/, /^(?:\s|$)/] as const;
const PUNCTUATION = [/[\p{P}\p{S}\ue200-\ue206]$/u, /^[\p{P}\p{S}\ue200-\ue206]/u] as const;
const NEAR_CJK = [
  new RegExp(`[${CJK}][\\p{P}\\p{S}\\p{M}]*$`, 'u'),
  new RegExp(`^[\\p{P}\\p{S}]*[${CJK}]`, 'u'),
] as const;
// The Unicode classes take milliseconds to compile, and most text never needs them.
const ASCII = /^[\0-\x7f]*$/;
const ASCII_PUNCTUATION = [/[!-/:-@[-`{-~]$/, /^[!-/:-@[-`{-~]/] as const;
const REACH = 4;

/** CommonMark's flanking rules, except that CJK text, which has no spaces, needs none beside punctuation. */
export function readDelimiter(src: string, index: number): DelimiterToken | undefined {
  const mark = src[index];
  let end = index;
  while (src[end] === mark) end++;
  const raw = src.slice(index, end);
  const [before, after] = [src.slice(Math.max(0, index - REACH), index), src.slice(end, end + REACH)];
  if ((mark === '~' && raw.length !== 2) || (/\d$/.test(before) && /^\d/.test(after))) return undefined;

  const [spaceBefore, spaceAfter] = [SPACE[0].test(before), SPACE[1].test(after)];
  const isAscii = ASCII.test(before + after);
  const signs = isAscii ? ASCII_PUNCTUATION : PUNCTUATION;
  const [signBefore, signAfter] = [signs[0].test(before), signs[1].test(after)];
  const isCjk = !isAscii && mark !== '_' && (NEAR_CJK[0].test(before) || NEAR_CJK[1].test(after));
  const left = !spaceAfter && (!signAfter || spaceBefore || signBefore || isCjk);
  const right = !spaceBefore && (!signBefore || spaceAfter || signAfter || isCjk);
  const canOpen = left && (mark !== '_' || !right || signBefore);
  const canClose = right && (mark !== '_' || !left || signAfter);
  if (!canOpen && !canClose) return undefined;
  return { type: 'delimiter', raw, canOpen, canClose, expectsCloser: !canClose || isCjk || raw.length > 1 };
}
