import { createShikiPrimitive, type Grammar } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { StateStack } from 'shiki/textmate';
import { grammarNameFor, GRAMMARS } from './grammars.js';
import { kindOf } from './kinds.js';

interface ColouredLine {
  tokens: { text: string; kind: string }[];
  /** What the grammar needs to continue with the next line. */
  state: unknown;
}

type Highlighter = (lines: string[], state: unknown) => Promise<ColouredLine[]>;
type GrammarLoader = () => Promise<{ createHighlighter(): Highlighter }>;

/** Grammars backtrack, so a longer line stays plain, as does the rest of one that takes too long. */
const MAX_LINE_LENGTH = 1000;
const MAX_LINE_MS = 2000;
const SLICE_MS = 4;
const FEW_LINES = 8;
/** After a line that took this long, only lines of half its length are coloured in that block, and all short ones. */
const SLOW_LINE_MS = 300;
const SHORT_LINE_LENGTH = 160;

const shiki = createShikiPrimitive({ engine: createJavaScriptRegexEngine({ forgiving: true }), langs: [], themes: [] });

function colourLine(grammar: Grammar, line: string, state: unknown): ColouredLine {
  const result = grammar.tokenizeLine(line, (state ?? null) as StateStack | null, MAX_LINE_MS);
  const tokens: ColouredLine['tokens'] = [];
  let end = 0;
  for (const { endIndex, scopes } of [...result.tokens, { endIndex: line.length, scopes: [] }]) {
    const [text, kind, last] = [line.slice(end, endIndex), kindOf(scopes), tokens.at(-1)];
    if (last?.kind === kind) last.text += text;
    else if (text) tokens.push({ text, kind });
    end = endIndex;
  }
  return { tokens, state: result.stoppedEarly ? state : result.ruleStack };
}

function createHighlighter(grammar: Grammar): Highlighter {
  let maxLength = MAX_LINE_LENGTH;
  return async (lines, state) => {
    // The few short lines that a token adds are coloured in the frame that shows them, which saves a layout and a paint.
    const isLittle = lines.length <= FEW_LINES && lines.join('').length <= SHORT_LINE_LENGTH;
    if (!state || !isLittle) await new Promise((resolve) => setTimeout(resolve));
    const deadline = performance.now() + SLICE_MS;
    const coloured: ColouredLine[] = [];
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

/** One loader for each grammar, so that the registry shares its load and paces its retries. */
const loaders = new Map<string, GrammarLoader>();

function grammarFor(language: string): GrammarLoader | undefined {
  const name = grammarNameFor(language);
  if (name && !loaders.has(name)) {
    loaders.set(name, async () => {
      await shiki.loadLanguage(GRAMMARS[name] ?? []);
      return { createHighlighter: () => createHighlighter(shiki.getLanguage(name)) };
    });
  }
  return loaders.get(name ?? '');
}

export default { grammarFor };
