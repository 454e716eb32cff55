import { createExtraRegistry } from '../core/extras.js';

/** A stretch of a line of code. `kind` is empty for plain text, or names a colour. */
export interface CodeToken {
  text: string;
  kind: string;
}

/** Colours lines, given the state that the line before them left. It may do only the first few. */
export type Highlighter = (lines: string[], state: unknown) => Promise<{ tokens: CodeToken[]; state: unknown }[]>;

export interface Drawing {
  /** A document that follows the colour scheme of the place where it shows. */
  svg: string;
  width: number;
  height: number;
}

/** What each heavy, optional part of Markdown provides. */
export interface Extras {
  /** Gives nothing for a language that it does not know. */
  highlight: (language: string) => Promise<Highlighter | undefined>;
  /** Gives a `math` element. Throws if the formula does not parse. */
  math: (tex: string, isDisplay: boolean) => Element;
  /** Rejects if the diagram does not parse. */
  mermaid: (source: string) => Promise<Drawing>;
}

export const { extras, useExtra } = createExtraRegistry<Extras>();
