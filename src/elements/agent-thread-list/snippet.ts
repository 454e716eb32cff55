import { normalise } from './normalise.js';

/** The words of a conversation as they were shown, and normalised. */
export interface ThreadText {
  shown: string;
  plain: string;
}

export type Snippet = [before: string, match: string, after: string];

/** Even in Chinese, the match then starts within a row's two lines. */
const CONTEXT_LENGTH = 20;
/** What belongs to the character before it: half a surrogate pair, an accent, a voicing mark or the rest of a syllable. */
const JOINED = /^[\p{M}\udc00-\udfff\uff9e\uff9f\u1160-\u11ff]*/u;

/** The first place from `at` on where a text can be cut. */
const cutAt = (text: string, at: number): number => at + (JOINED.exec(text.slice(at, at + 8))?.[0].length ?? 0);

/** Where the character is that is at `index` once the text is normalised. Halving the step keeps this linear. */
function placeOf(text: string, index: number): number {
  let at = 0;
  for (let step = text.length; step >= 0.5; step /= 2) {
    const end = cutAt(text, at + Math.ceil(step));
    const { length } = normalise(text.slice(at, end));
    if (length <= index) [at, index] = [end, index - length];
  }
  return at;
}

/** The first match of some normalised words, as a phrase if they stand together, with about `room` characters before it. */
export function snippetOf({ shown, plain }: ThreadText, words: string[], room = CONTEXT_LENGTH): Snippet | undefined {
  const word = [words.join(' '), ...words].find((wanted) => plain.includes(wanted));
  if (!word) return undefined;
  const index = plain.indexOf(word);
  const [start, end] = [placeOf(shown, index), cutAt(shown, placeOf(shown, index + word.length - 1) + 1)];
  const lineStart = shown.lastIndexOf('\n', start) + 1;
  const before =
    start - lineStart > room
      ? shown.slice(cutAt(shown, start - room), start).replace(/^(\w*\s)?/, '…')
      : shown.slice(lineStart, start);
  const stop = cutAt(shown, end + room * 4);
  const rest = shown.slice(end, stop).trimEnd();
  const after = stop < shown.length ? rest.replace(/(\s+\S{0,20})?$/, '…') : rest;
  return [before, shown.slice(start, end), after.replace(/\s*\n\s*/g, ' · ')];
}
