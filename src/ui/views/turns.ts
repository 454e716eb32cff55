// Formulas and drawings are each bounded, but there can be any number of them. These bounds hold for the whole page.
import { MAX_COST } from '../../security/drawing-limits.js';

/** Returns an estimate of the milliseconds that the browser will need to draw the result. */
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

/** Runs work now, or in a later task if this one has used up its time, so that the page can respond to input. */
export function inTurn(work: Work): void {
  if (spent > TURN_MS) waiting.add(work);
  else run(work);
}

let holders: [node: WeakRef<Node>, shapes: number][] = [];
let held = 0;

/** Takes shapes from the page's budget for as long as `node` is in the page. Returns false if too few are left. */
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
