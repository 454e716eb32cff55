import { textOf } from './evaluate.js';
import type { Tree } from './tree.js';

/** Addresses, and all that is no letter. */
const UNCOUNTED = /https?:\/\/\S+|\P{L}/gu;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
/** Arabic and Hebrew leave most vowels unwritten, so each letter is more of the text. */
const WEIGHT = 1.5;

/** The direction of most of a surface's words. One without any has none of its own. */
export function directionOf({ nodes }: Tree): 'ltr' | 'rtl' | undefined {
  const words = nodes.map(({ type, props }) => textOf(type === 'Text' ? props.text : props.label));
  const letters = words.join(' ').replace(UNCOUNTED, '');
  const others = letters.replace(RIGHT_TO_LEFT, '').length;
  if (!letters) return undefined;
  return (letters.length - others) * WEIGHT > others ? 'rtl' : 'ltr';
}
