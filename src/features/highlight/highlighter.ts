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
/** After a line that took this long, only lines of half its length are coloured in that block, and all short ones. */
const SLOW_LINE_MS = 300;
const SHORT_LINE_LENGTH = 160;

const shiki = createShikiPrimitive({ engine: createJavaScriptRegexEngine({ forgiving: true }), langs: [], themes: [] });

function colourLine(grammar: Grammar, line: string, state: unknown): { tokens: CodeToken[]; state: unknown } {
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
  let maxLength = MAX_LINE_LENGTH;
  return async (lines, state) => {
    await new Promise((resolve) => setTimeout(resolve));
    const deadline = performance.now() + SLICE_MS;
    const coloured: ReturnType<typeof colourLine>[] = [];
    for (const line of lines) {
      const [before, start] = [coloured.at(-1)?.state ?? state, performance.now()];
      const isPlain = line.length > maxLength;
      coloured.push(
        isPlain ? { tokens: [{ text: line, kind: '' }], state: before } : colourLine(grammar, line, before),
      );
      if (performance.now() - start > SLOW_LINE_MS && line.length > SHORT_LINE_LENGTH)
        maxLength = Math.max(SHORT_LINE_LENGTH, line.length / 2);
      if (performance.now() > deadline) break;
    }
    return coloured;
  };
}
