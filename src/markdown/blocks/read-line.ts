import type { Paragraph } from './blocks.js';
import { addCodeLine, continues, takesOutdented } from './continuations.js';
import { takeDefinitions } from './definitions.js';
import { addMathLine, mathOpenedBy } from './display-math.js';
import { Line } from './line.js';
import { startBlock } from './starts.js';
import { addRow } from './tables.js';
import type { BlockTree } from './tree.js';

/** `growing`: more of the line may come. `again`: it was first parsed as part of math that never closed. */
type Reading = 'whole' | 'growing' | 'again';

/** The browser lays out every line of a growing paragraph again, so a longer paragraph is split. */
const MAX_PARAGRAPH_LINES = 500;

/** Parses the lines of display math that never closed again, as ordinary Markdown. */
export function abandonMath(tree: BlockTree): void {
  const paragraph = tree.tip;
  if (paragraph.type !== 'paragraph' || !paragraph.math) return;
  const { textBefore, lines } = paragraph.math;
  paragraph.text = textBefore;
  paragraph.math = undefined;
  for (const line of lines) readLine(tree, line, 'again');
}

function paragraphFor(tree: BlockTree, body: string): Paragraph {
  const { tip } = tree;
  if (tip.type === 'paragraph') {
    // In a run of definitions, each takes effect as the next begins.
    const isDone = body.startsWith('[') && tip.text.startsWith('[') && !takeDefinitions(tip.text).rest;
    if (!isDone && tip.lineCount < MAX_PARAGRAPH_LINES) return tip;
    tree.matched = tree.openBlocks.length - 1;
  }
  tree.open({ type: 'paragraph', text: '', lineCount: 0, math: undefined, limit: undefined });
  return tree.tip as Paragraph;
}

function addText(tree: BlockTree, body: string, reading: Reading, isTooDeep: boolean): void {
  const { current } = tree;
  if (current.type === 'table') return addRow(tree, current, body, reading === 'growing');
  const paragraph = paragraphFor(tree, body);
  paragraph.text += paragraph.text ? `\n${body}` : body;
  paragraph.lineCount++;
  if (isTooDeep) paragraph.limit = 'markdownDepth';
  if (reading === 'whole') paragraph.math = mathOpenedBy(body, paragraph.text);
}

/** Adds a line to the current block if that takes lines verbatim. Returns whether it does. */
function addVerbatim(tree: BlockTree, line: Line): boolean {
  const leaf = tree.current;
  if (leaf.type === 'html') leaf.text += `\n${line.rest}`;
  else if (leaf.type === 'overflow') leaf.items.push(line.rest);
  else if (leaf.type !== 'code') return false;
  else if (!addCodeLine(leaf, line)) tree.close(tree.matched - 1);
  return true;
}

/** Adds one line to the tree, in the two steps of CommonMark: which open blocks continue, and which new ones start. */
export function readLine(tree: BlockTree, text: string, reading: Reading = 'whole'): void {
  let line = new Line(text);
  const { openBlocks, tip } = tree;
  tree.touch();
  const ended = openBlocks.findIndex((block) => !continues(block, line, tip));
  tree.matched = ended < 0 ? openBlocks.length : ended;

  if (tip.type === 'code' && tip.fence && openBlocks.at(-2)?.type === 'item') {
    const whole = new Line(text);
    if (ended < 0 || takesOutdented(tip, whole, openBlocks)) {
      tree.matched = openBlocks.length;
      if (tip.isOutdented) line = whole;
    }
  }

  if (tip.type === 'paragraph' && tip.math) {
    if (addMathLine(tip, tip.math, line, tree.matched >= openBlocks.length - 1)) return;
    abandonMath(tree);
    return readLine(tree, text, reading);
  }

  const { current } = tree;
  const isBlank = !line.body && !(current.type === 'code' && current.fence);
  if (!addVerbatim(tree, line)) {
    let started = startBlock(tree, line);
    while (started === 'container') started = startBlock(tree, line);
    if (started !== 'leaf' && line.body) addText(tree, line.body, reading, started === 'tooDeep');
    else tree.close();
  }
  tree.blankBelow = isBlank ? tree.openBlocks.findLastIndex(({ type }) => type === 'quote') : Infinity;
}
