import { readFileSync } from 'node:fs';
import { lettersOf } from './letters.ts';
import type { Step, Workload } from './types.ts';

export const HIGHLIGHTED = 'fence-50k-highlighted';
export const DOCUMENTS = [
  'answer-5k',
  'answer-50k',
  'answer-200k',
  'fence-50k',
  'table-500-rows',
  'list-1000-items',
  'paragraph-20k',
  HIGHLIGHTED,
] as const;
export type DocumentName = (typeof DOCUMENTS)[number];

const STEP_LENGTH = 64;
const CHECKS_START_AT = [0.25, 0.5, 0.75];
const CHECKS_IN_A_ROW = 8;

/** The corpus's only letters and digits that do not become text: link targets, fence languages, list numbers. */
const UNSEEN = /\]\([^)\s]*\)|^ *```\w+|^ *\d+\. /gm;

function read(name: DocumentName): string {
  if (name === HIGHLIGHTED) return read('fence-50k').replace(/^```\w*/, '```typescript');
  return readFileSync(new URL(`corpus/${name}.md`, import.meta.url), 'utf8');
}

export function loadWorkload(name: DocumentName): Workload {
  const source = read(name);
  const seen = source.replace(UNSEEN, (markup) => ' '.repeat(markup.length));
  const count = Math.ceil(source.length / STEP_LENGTH);
  const checkStarts = CHECKS_START_AT.map((share) => Math.floor(count * share));
  const steps = Array.from({ length: count }, (_, index) => ({
    end: Math.min(source.length, (index + 1) * STEP_LENGTH),
    checked: checkStarts.some((start) => index >= start && index < start + CHECKS_IN_A_ROW),
  }));
  let letters = '';
  return {
    name,
    source,
    steps: steps.map((step, index): Step => {
      letters += lettersOf(seen.slice(index * STEP_LENGTH, step.end));
      return { ...step, letters: letters.length };
    }),
    letters,
    realFrames: name === HIGHLIGHTED,
    highlighted: name === HIGHLIGHTED,
  };
}
