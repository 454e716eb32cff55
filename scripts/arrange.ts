// Looks for the order of texts that compresses best. The search has no chance or clock in it, so builds repeat.
import { WordCosts } from './word-costs.ts';

export type Rule = [before: number, after: number];

/** The places that are tried for a run of texts lie this many bytes apart. */
const GRID = 2048;
/** How many neighbours move together, round by round. */
const RUNS = [128, 64, 40, 24, 14, 8, 4, 2, 48, 20, 10, 5, 3, 1, 32, 16, 7, 4, 2, 1];
/** A move that promises fewer bits is not worth the time that it takes to weigh it. */
const MIN_GAIN = 12;

/** The order with a run of it moved ahead to `to`, less what must stay after something that it would pass. */
function movedAhead(order: number[], start: number, end: number, to: number, earlier: number[][]): number[] {
  const passed = new Set(order.slice(to, start));
  const moved: number[] = [];
  for (const index of order.slice(start, end))
    if (earlier[index]?.some((other) => passed.has(other))) passed.add(index);
    else moved.push(index);
  return [...order.slice(0, to), ...moved, ...passed, ...order.slice(end)];
}

/** The texts' indexes in a better order, which keeps the rules that the given order keeps. */
export function arrange(texts: string[], rules: Rule[]): number[] {
  const costs = new WordCosts(texts);
  const [earlier, later] = [texts.map((): number[] => []), texts.map((): number[] => [])];
  for (const [before, after] of rules) {
    earlier[after]?.push(before);
    later[before]?.push(after);
  }
  const count = texts.length;
  const places = Math.ceil(Buffer.byteLength(texts.join('')) / GRID);
  let order = [...texts.keys()];
  let cost = costs.total(order);
  for (const length of [...RUNS, ...RUNS.slice(3), ...RUNS.slice(3), ...RUNS.slice(4)])
    for (let start = 0; start < count; start += Math.ceil(length / 2)) {
      const end = Math.min(start + length, count);
      const offsets = costs.offsetsIn(order);
      const byPlace = costs.ofMoving(order.slice(start, end), offsets, GRID, places);
      const least = Math.min(...byPlace);
      const here = Math.round((offsets[order[(start + end) >> 1] as number] ?? 0) / GRID);
      if (least > (byPlace[here] ?? 0) - MIN_GAIN) continue;
      const best = byPlace.indexOf(least) * GRID;
      const to = order.findLastIndex((index) => (offsets[index] as number) < best) + 1;
      if (to >= start && to <= end) continue;
      const tried =
        to < start
          ? movedAhead(order, start, end, to, earlier)
          : movedAhead([...order].reverse(), count - end, count - start, count - to, later).reverse();
      const triedCost = costs.total(tried);
      if (triedCost < cost) [order, cost] = [tried, triedCost];
    }
  return order;
}
