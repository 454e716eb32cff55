import type { Tokens } from 'marked';
import { lineTokenizer } from './line-tokenizer.js';

/** Splits the link definitions off the start of a paragraph. */
export function takeDefinitions(text: string): { definitions: Tokens.Def[]; rest: string } {
  const definitions: Tokens.Def[] = [];
  let rest = text;
  for (let found; rest.startsWith('[') && (found = lineTokenizer.def(rest));) {
    definitions.push(found);
    rest = rest.slice(found.raw.length + 1);
  }
  return { definitions, rest };
}
