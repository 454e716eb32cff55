// Temml counts how often macros expand, but not how much they yield: a few lines of `\def` can make millions of symbols.

interface Token {
  text: string;
}

/** The part of Temml's macro expander that a macro written as a function is given. */
interface Expander {
  pushTokens(tokens: Token[]): void;
  consumeArgs(...given: unknown[]): Token[][];
  expandNextToken(): Token;
}

/** Tokens that a formula may come to for each character. Temml's own macros, such as `\ce`, yield many and draw few. */
const TOKENS_PER_CHARACTER = 200;
const DEFINED_TOKENS_PER_CHARACTER = 8;
const DEFINITION = /\\([gex]?def|(future)?let|\w+command)\b/;
/** Short rows are filled up, so a table can have far more cells than it names. This bounds `&` times `\\`. */
const MAX_GRID = 100_000;
/** The longest row times the rows is closer to the number of cells, but a table inside a cell can hide a long row. */
export const MAX_ELEMENTS = 15_000;
/** `alignat` makes as many columns as its argument says, with or without cells. */
const WIDE_ALIGNMENT = /align(ed)?at\*? +[\d.+I]\S\S/;

/** A macro that yields nothing, and bounds what follows it. */
export function boundsFor(tex: string): (expander: Expander) => string {
  let left = (DEFINITION.test(tex) ? DEFINED_TOKENS_PER_CHARACTER : TOKENS_PER_CHARACTER) * (tex.length + 10);
  const uses = tex.split('#').length;
  const check = (isWithin: boolean): void => {
    if (!isWithin) throw new RangeError('The formula is too large.');
  };
  return (expander) => {
    const { pushTokens, consumeArgs, expandNextToken } = expander;
    let [tail, columns, rows, inRow, widest] = ['', 0, 0, 0, 0];
    expander.expandNextToken = () => {
      const token = expandNextToken.call(expander);
      tail = tail.slice(-24) + (/^[^{}]$/.test(token.text) ? token.text : ' ');
      if (token.text === '&') [columns, widest] = [columns + 1, Math.max(widest, ++inRow)];
      if (/^\\(\\|cr)$/.test(token.text)) [rows, inRow] = [rows + 1, 0];
      check(--left > 0 && columns * rows <= MAX_GRID && widest * rows <= MAX_ELEMENTS && !WIDE_ALIGNMENT.test(tail));
      return token;
    };
    expander.pushTokens = (tokens) => {
      check(tokens.length < left);
      pushTokens.call(expander, tokens);
    };
    expander.consumeArgs = (...given) => {
      const args = consumeArgs.apply(expander, given);
      check(args.every(({ length }) => length * uses < left * 10));
      return args;
    };
    return '';
  };
}
