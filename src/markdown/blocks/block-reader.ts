import type { Syntax } from '../syntax.js';
import { abandonMath, readLine } from './read-line.js';
import { anticipateTable } from './tables.js';
import { BlockTree } from './tree.js';
import { isUndecided } from './undecided.js';

/**
 * Reads a growing text into blocks. Each whole line is read once, so the result cannot depend on how the text
 * was split. The unfinished last line is parsed speculatively, and rolled back on the next append.
 */
export class BlockReader {
  readonly tree: BlockTree;
  #lastLine = '';
  #endsInReturn = false;
  #rollBack?: () => void;

  constructor(syntax: Syntax) {
    this.tree = new BlockTree(syntax);
  }

  append(delta: string, isStreaming: boolean): BlockTree {
    const { tree } = this;
    this.#rollBack?.();
    for (const line of this.#takeLines(delta)) {
      readLine(tree, line);
      tree.lineCount++;
    }

    this.#rollBack = tree.startSpeculation();
    tree.touch();
    if (isStreaming) this.#anticipate();
    else this.#finish();
    return tree;
  }

  #finish(): void {
    const { tree } = this;
    if (this.#lastLine) readLine(tree, this.#lastLine);
    abandonMath(tree);
    tree.touch();
    tree.close(1);
  }

  #takeLines(delta: string): string[] {
    // A delta can end between CR and LF.
    const fresh = this.#endsInReturn && delta.startsWith('\n') ? delta.slice(1) : delta;
    if (delta) this.#endsInReturn = delta.endsWith('\r');
    const lines = fresh.replaceAll('\0', '\uFFFD').split(/\r\n?|\n/);
    lines[0] = this.#lastLine + (lines[0] ?? '');
    this.#lastLine = lines.pop() ?? '';
    return lines;
  }

  #anticipate(): void {
    const { tree } = this;
    const isHalfCharacter = (this.#lastLine.charCodeAt(this.#lastLine.length - 1) & 0xfc00) === 0xd800;
    const line = isHalfCharacter ? this.#lastLine.slice(0, -1) : this.#lastLine;
    if (!isUndecided(tree, line)) readLine(tree, line, 'growing');

    const { tip } = tree;
    if (tip.type !== 'paragraph' || tip.math) return;
    if (!tip.text.startsWith('[') || tree.extractDefinitions()) anticipateTable(tree, tip);
  }
}
