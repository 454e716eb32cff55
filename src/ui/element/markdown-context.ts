import type { Limits } from '../../core/limits.js';
import type { ImageContext } from '../views/image.js';

/** A fenced code block, as a host's renderer gets it. */
export interface Fence {
  /** The first word after the opening fence, in lower case. */
  language: string;
  code: string;
  /** False while the block is still arriving. */
  complete: boolean;
}

/** Gives the Lit value that draws a fence. If that fails, it calls `fallback`, and the source shows. */
export type FenceView = (fence: Fence, fallback: () => unknown) => unknown;

/** What decides how a text is read. When it changes, the text is read anew. */
export interface Syntax {
  limits: Limits;
  allowHtml?: boolean;
  /** Gives the Lit value for numbers in brackets that are no link, such as `[1]`. It is asked again in a new context. */
  citationView?: (marker: string) => unknown;
}

/** What Markdown needs from the element that shows it. */
export interface MarkdownContext extends ImageContext, Syntax {
  fadeText?: boolean;
  fenceViewFor?(language: string): FenceView | undefined;
}

/** The limits past which a block shows as text. */
export type MarkdownLimit = 'markdownDepth' | 'tableCells' | 'tableColumns' | 'unclosedMarkers';
