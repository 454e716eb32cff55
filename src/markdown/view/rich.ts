import type { CSSResultGroup } from 'lit';
import type { Code } from '../blocks/blocks.js';
import type { Piece } from '../inline/pieces.js';
import type { LineChunks } from './line-chunks.js';
import type { Surface } from './surface.js';

/** The DOM of a code block. */
export interface CodeBox {
  readonly element: HTMLElement;
  readonly head: HTMLElement;
  readonly pre: HTMLElement;
  readonly lines: LineChunks;
  readonly surface: Surface;
  /** In lower case. */
  readonly language: string;
}

/** What a code block has beyond its text: buttons, colours, and the view for its language. */
export interface CodeTools {
  /** Called when the block has grown or closed. */
  update(block: Code): void;
  /** Called when the language, the context or the registry has changed. */
  refresh(block: Code): void;
}

/** What prose, lists and tables do not need, so that it can load on need. */
export interface RichMarkdown {
  styles: CSSResultGroup;
  attachCodeTools(box: CodeBox): CodeTools;
  /** Each of these three takes over an element that has shown the piece's text until then. */
  drawImage(holder: HTMLElement, piece: Piece, surface: Surface): void;
  drawMath(holder: HTMLElement, piece: Piece, surface: Surface): void;
  drawFootnote(holder: HTMLElement, piece: Piece, surface: Surface): void;
  fadeIn(node: Text, from: number): void;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    richMarkdown: RichMarkdown;
  }
}
