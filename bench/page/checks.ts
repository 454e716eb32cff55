import { lettersOf } from '../letters.ts';

const NEEDLE_LETTERS = 24;
/** The corpus repeats itself, so a match counts only near the end. The margin fits half a link, drawn as source. */
const TAIL_LETTERS = NEEDLE_LETTERS + 48;
const LAST_LINES = 5;

function* childrenBackwards(node: Node): Generator<Node> {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (assigned.length > 0) return yield* assigned.reverse();
  const parent = (node instanceof Element && node.shadowRoot) || node;
  for (let child = parent.lastChild; child; child = child.previousSibling) yield child;
}

/** The displayed text nodes of the flat tree, last first, so that a check does not grow with the document. */
function* textsBackwards(node: Node): Generator<Text> {
  if (node instanceof Text) return yield node;
  if (!(node instanceof Element) || getComputedStyle(node).display === 'none') return;
  for (const child of childrenBackwards(node)) yield* textsBackwards(child);
}

/** Whether what is drawn ends about where `letters` ends. */
export function showsEndOf(container: Element, letters: string): boolean {
  let tail = '';
  for (const text of textsBackwards(container)) {
    tail = lettersOf(text.data.slice(-TAIL_LETTERS * 8)) + tail;
    if (tail.length >= TAIL_LETTERS) break;
  }
  return tail.slice(-TAIL_LETTERS).includes(letters.slice(-NEEDLE_LETTERS));
}

/** Whether the last lines of code hold a coloured token. */
export function endsInColour(container: Element): boolean {
  let lines = 0;
  for (const text of textsBackwards(container)) {
    const parent = text.parentElement;
    if (!parent?.closest('pre code')) continue;
    if (parent.closest('span[class^="tok-"]')) return true;
    lines += text.data.split('\n').length - 1;
    if (lines >= LAST_LINES) break;
  }
  return false;
}
