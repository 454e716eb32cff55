import { createShikiPrimitive, type Grammar } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { StateStack } from 'shiki/textmate';
import type { CodeToken, Highlighter } from '../../markdown/extras.js';
import { grammarNameFor, GRAMMARS } from './grammars.js';
import { kindOf } from './kinds.js';

/** Grammars backtrack, so a longer line stays plain, as does the rest of one that takes too long. */
const MAX_LINE_LENGTH = 1000;
const MAX_LINE_MS = 2000;
const SLICE_MS = 4;

const shiki = createShikiPrimitive({ engine: createJavaScriptRegexEngine({ forgiving: true }), langs: [], themes: [] });

function colourLine(grammar: Grammar, line: string, state: unknown): { tokens: CodeToken[]; state: unknown } {
  if (line.length > MAX_LINE_LENGTH) return { tokens: [{ text: line, kind: '' }], state };
  const result = grammar.tokenizeLine(line, (state ?? null) as StateStack | null, MAX_LINE_MS);
  const tokens: CodeToken[] = [];
  let end = 0;
  for (const { endIndex, scopes } of [...result.tokens, { endIndex: line.length, scopes: [] }]) {
    const [text, kind, last] = [line.slice(end, endIndex), kindOf(scopes), tokens.at(-1)];
    if (last?.kind === kind) last.text += text;
    else if (text) tokens.push({ text, kind });
    end = endIndex;
  }
  return { tokens, state: result.stoppedEarly ? state : result.ruleStack };
}

export async function highlighterFor(language: string): Promise<Highlighter | undefined> {
  const name = grammarNameFor(language);
  if (!name) return undefined;
  await shiki.loadLanguage(GRAMMARS[name] ?? []);
  const grammar = shiki.getLanguage(name);
  return async (lines, state) => {
    await new Promise((resolve) => setTimeout(resolve));
    const deadline = performance.now() + SLICE_MS;
    const coloured: ReturnType<typeof colourLine>[] = [];
    for (const line of lines) {
      coloured.push(colourLine(grammar, line, coloured.at(-1)?.state ?? state));
      if (performance.now() > deadline) break;
    }
    return coloured;
  };
}
