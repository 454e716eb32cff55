import temml from 'temml';
import { copyAs } from './copying.js';
import { boundsFor, MAX_ELEMENTS } from './macro-bounds.js';
import { styles } from './math.styles.js';
import { sanitizeMath } from './sanitize.js';

/** Past this, a formula more likely comes from a model stuck in a loop. */
const MAX_LENGTH = 10_000;
/** A table's short rows are filled up with cells that the formula never named. */
const ELEMENTS_PER_CHARACTER = 10;
/** In em and in pt: a formula cannot make a box that covers the page. */
const MAX_SIZE: [number, number] = [20, 200];

/** Temml lacks some of LaTeX's environments, so these become the nearest that it has. */
function withKnownEnvironments(tex: string): string {
  // `eqnarray` gives the relation a column of its own.
  const inPairs = tex.includes('{eqnarray') ? tex.replace(/(& *(?:[=<>]|\\[a-z]+) *)&/g, '$1') : tex;
  return inPairs
    .replace(/\\(?:begin|end)\{(?:subequations|(?:display)?math)\}/g, '')
    .replace(/(\\begin|\\end)\{(?:eqnarray|flalign)\*?\}/g, '$1{align*}');
}

export function toMathMl(tex: string, isDisplay: boolean): Element {
  if (tex.length > MAX_LENGTH) throw new RangeError('The formula is too long.');
  const holder = document.createElement('span');
  // Models put environments such as `align` between inline delimiters too.
  const displayMode = isDisplay || /\\begin\{(?:align|gather|equation|split|multline)\*?\}|\\tag/.test(tex);
  const macros = { '\\withinBounds': boundsFor(tex) };
  temml.render(`\\withinBounds ${withKnownEnvironments(tex)}`, holder, {
    macros,
    displayMode,
    throwOnError: true,
    maxSize: MAX_SIZE,
    wrap: 'none',
  });
  if (!holder.firstElementChild) throw new SyntaxError('The formula is empty.');
  if (holder.querySelectorAll('*').length > Math.min(ELEMENTS_PER_CHARACTER * (tex.length + 10), MAX_ELEMENTS))
    throw new RangeError('The formula is too large.');
  // The sanitiser drops classes, so that nothing can borrow the interface's.
  for (const element of holder.querySelectorAll('[class]')) element.setAttribute('data-tml', element.classList.value);
  return holder.firstElementChild;
}

export default { toMathMl, sanitize: sanitizeMath, copyAs, styles };
