import fc from 'fast-check';

/** The same cases on every run. Set `SEED` and `RUNS` to search further. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? numRuns),
});

/** The lengths of the pieces that something arrives in, used in turn. */
export const pieceSizes = (max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 6 });

/** Cuts a string or bytes, through characters too. */
export function cut(whole, sizes) {
  const pieces = [];
  for (let at = 0; at < whole.length; at += pieces.at(-1).length) {
    pieces.push(whole.slice(at, at + sizes[pieces.length % sizes.length]));
  }
  return pieces;
}

/** Text with what breaks readers: line ends, quotes, escapes, characters of several bytes, SSE's own words. */
export const awkwardText = fc.string({
  unit: fc.constantFrom(...'ab 1é中😀"\\{}[],:<\n\r\u2028', 'data: ', '[DONE]'),
  maxLength: 8,
});

/** What a value is once it has been sent: no `undefined`, no `-0`, ordinary prototypes. */
export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** JSON values whose keys come from this arbitrary. */
export function jsonWith(keys) {
  const leaf = fc.oneof(awkwardText, fc.constantFrom(null, true, false, 0, -1.5, 1e21, 2e-7), fc.integer());
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, tie('array'), tie('object')),
    array: fc.array(tie('value'), { maxLength: 3 }),
    object: fc.array(fc.tuple(keys, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  }));
  return value;
}
