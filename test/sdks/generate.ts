// What the generators of both protocols share.
import fc from 'fast-check';
import { awkwardText, jsonWith } from '../support/seeded.js';

// The official readers refuse `__proto__`, which is data here. The store's tests cover it.
const keys = fc.constantFrom('a', 'b', 'a/b', '~', '键');

export const json = jsonWith(keys);
export const jsonObject = fc.array(fc.tuple(keys, json), { maxLength: 3 }).map(Object.fromEntries);
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

// A part with no text is not shown, so each has some.
export const deltas = fc.array(awkwardText.filter(Boolean), { minLength: 1, maxLength: 3 });

export const turnOrder = fc.array(fc.nat(5), { minLength: 1, maxLength: 12 });

/** Mixes lists of events, and keeps the order within each. */
export function interleave(lanes, order) {
  const queues = lanes.filter((lane) => lane.length).map((lane) => [...lane]);
  const mixed = [];
  while (queues.length) {
    const at = order[mixed.length % order.length] % queues.length;
    mixed.push(queues[at].shift());
    if (!queues[at].length) queues.splice(at, 1);
  }
  return mixed;
}
