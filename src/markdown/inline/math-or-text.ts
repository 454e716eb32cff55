// Dollars and escaped brackets also stand in prose, so what is between them decides whether they are delimiters.

/** A command, a power or a subscript. */
const TEX = /\\[A-Za-z{%]|\S\^\S|_[{\\]|(?<![a-z])[A-Za-z]_[\da-z]/;
/** Three letters in a row, or one of a script that has no variables. */
const WORD = /[a-z]{3}|[\u0400-\u1fff\u3000-\ud7ff]/i;
/** A word that no operator follows, as between two prices. */
const PROSE = / (?:[a-z]{3,}|or|to|is|cd),? +[^-+=*/<>\\ ]|[\u0400-\u1fff\u3000-\ud7ff]/;
/** It lacks an operand at one end or an operator in the middle, or is only a short word. */
const NO_EXPRESSION = /^[^-\w([|α-ω]|^\| |[^\w)\]|!'α-ω]$|\w +\w|^[a-z]{2}$/;
/** A function that needs no brackets, before its argument. */
const FUNCTION = / ?\b(?:log|ln|sin|cos|tan|mod) (?=\w\b)/g;
/** Two amounts, each before its sign or each after it. */
const PRICES = /\d ?\$[^=]*\d \$|\$ \d[^=]*\$ \d/;
const OPERATION = /[\w)] ?[+*<>(×÷\u2200-\u22ff] ?[\w(]|[a-z] - |^ .*[a-z]|^\n/i;

/** Whether dollars with a space just inside hold a formula. `before` and `after` are the text around them. */
export function isSpacedFormula(tex: string, before: string, after: string): boolean {
  // The second sign starts something of its own, as in `$a_1 = $b`.
  if (/^\S/.test(tex) && /^[\w\\{(]/.test(after)) return false;
  if (TEX.test(tex)) return !PROSE.test(`${tex.replace(/\\[a-z]+|\{[^{}]*\}/gi, '\\')}.`);
  // Capitals name points, and a word before a bracket names a function.
  const terms = tex.replace(FUNCTION, 'F');
  const isText = WORD.test(terms.replace(/[A-Z]|\w+\(/g, ' ')) || NO_EXPRESSION.test(terms.trim());
  return /^ .* $/.test(tex) && !isText && !PRICES.test(`${before}$${tex}$${after}`);
}

/** Whether `\[…\]` holds a formula, and not a citation's number, words or a link. */
export function isBracketedFormula(tex: string, before: string, isAlone: boolean): boolean {
  if (isAlone && /^\s/.test(tex)) return true;
  if (/:\/\/|^[^\\=]*\]\(/.test(tex)) return false;
  if (TEX.test(tex) || /(?<![a-z]{3})=/.test(tex)) return true;
  return !WORD.test(tex) && !/\w$/.test(before) && (isAlone ? /[^\d ,–-]/ : OPERATION).test(tex);
}
