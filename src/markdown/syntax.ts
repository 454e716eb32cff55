import type { Limits } from '../core/limits.js';
import type { Piece } from './inline/pieces.js';

export interface TagToken {
  type: 'tag';
  raw: string;
  name: string;
}

/** Finds and sanitises raw HTML. */
export interface RawHtml {
  startsBlock(line: string): boolean;
  /** The allowed inline tag at the start of a text. Any other, such as `<T>`, stays text. */
  readTag(src: string): TagToken | undefined;
  /** Wraps pieces in the element that an opening tag stands for. */
  wrapInTag(tag: string, at: number, children: Piece[]): Piece[];
  /** The pieces of a block of HTML. Levels past `maxDepth` give only their text. */
  readBlock(markup: string, maxDepth: number): Piece[];
}

/** The settings that decide how a text is parsed. */
export interface Syntax {
  limits: Limits;
  /** Without it, raw HTML is text. */
  html?: RawHtml;
  hasCitations: boolean;
}

/** The limits past which a block shows as text. */
export type MarkdownLimit = 'markdownDepth' | 'tableCells' | 'tableColumns' | 'unclosedMarkers';

declare module '../core/registry/registry.js' {
  interface Services {
    rawHtml: RawHtml;
  }
}
