import type { Loadable } from '../../core/registry/loadable.js';

/** A stretch of a line of code. `kind` is empty for plain text, or names a colour. */
export interface CodeToken {
  text: string;
  kind: string;
}

/** Colours lines, starting from the state that the previous line left. It may return only the first few. */
export type Highlighter = (lines: string[], state: unknown) => Promise<{ tokens: CodeToken[]; state: unknown }[]>;

declare module '../../core/registry/registry.js' {
  interface Services {
    highlight: {
      /** Gives nothing for an unknown language, and always the same loader for a known one. */
      grammarFor(language: string): Loadable<{ createHighlighter(): Highlighter }> | undefined;
    };
  }
}
