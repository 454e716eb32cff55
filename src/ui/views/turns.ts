// Formulas and drawings are each bounded, but there can be any number of them. These bounds hold for the whole page.
import { MAX_COST } from '../../security/drawing-limits.js';

/** It gives the milliseconds that the browser will need for it afterwards. */
type Work = () => number;

const TURN_MS = 100;

const waiting = new Set<Work>();
let spent = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function run(work: Work): void {
  timer ??= setTimeout(nextTurn);
  const start = performance.now();
  spent += work() + performance.now() - start;
}

function nextTurn(): void {
  [spent, timer] = [0, undefined];
  for (const work of waiting) {
    if (spent > TURN_MS) break;
    waiting.delete(work);
    run(work);
  }
}

/** Does work now, or, if this turn's time is spent, after the page has had a chance to answer input. */
export function inTurn(work: Work): void {
  if (spent > TURN_MS) waiting.add(work);
  else run(work);
}

let holders: [node: WeakRef<Node>, shapes: number][] = [];
let held = 0;

/** Asks for room for the shapes that a drawing has beyond what its source spells out. They count while `node` shows. */
export function takeRoom(node: Node, shapes: number): boolean {
  if (shapes <= 0) return true;
  if (held + shapes > MAX_COST) {
    holders = holders.filter(([holder]) => holder.deref()?.isConnected && holder.deref() !== node);
    held = holders.reduce((sum, [, taken]) => sum + taken, 0);
  }
  if (held + shapes > MAX_COST) return false;
  holders.push([new WeakRef(node), shapes]);
  held += shapes;
  return true;
}
