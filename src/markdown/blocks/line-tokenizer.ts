import type { Token } from 'marked';
import { Lexer } from '../marked.js';

class LineLexer extends Lexer {
  /** Inline content is read later, when it is drawn. */
  override inline(): Token[] {
    return [];
  }
}

/** marked's rules for the blocks that need no context: headings, rules and link definitions. */
export const lineTokenizer = new LineLexer({ gfm: true }).tokenizer;
