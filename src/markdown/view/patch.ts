import type { Piece } from '../inline/pieces.js';
import type { Surface } from './surface.js';
import { createWidget } from './widgets.js';

const NONE: readonly Piece[] = [];

function isSameNode(drawn: Piece, next: Piece): boolean {
  if (drawn.at !== next.at || drawn.tag !== next.tag || (next.tag && drawn.text !== next.text)) return false;
  return drawn.attributes === next.attributes || JSON.stringify(drawn.attributes) === JSON.stringify(next.attributes);
}

function createNode(piece: Piece, surface: Surface): ChildNode {
  if (!piece.tag) {
    const text = document.createTextNode(piece.text);
    surface.noteNewText(text, 0);
    return text;
  }
  if (!piece.children) return createWidget(piece, surface);
  const element = document.createElement(piece.tag);
  for (const name in piece.attributes) element.setAttribute(name, piece.attributes[name] ?? '');
  patch(element, NONE, piece.children, surface);
  return element;
}

/** Touches only what differs, since setting `data` would drop a selection in the text. */
function patchText(node: Text, drawn: string, next: string, surface: Surface): void {
  // A translator has emptied or rewritten it.
  if (node.length !== drawn.length) return void (node.data = next);
  let same = Math.min(drawn.length, next.length);
  if (drawn.slice(0, same) !== next.slice(0, same)) for (same = 0; drawn[same] === next[same];) same++;
  node.replaceData(same, drawn.length - same, next.slice(same));
  surface.noteNewText(node, same);
}

/** Changes the nodes of `drawn`, which are the last in `parent`, into those of `next`. Both are in source order. */
export function patch(parent: Node, drawn: readonly Piece[], next: readonly Piece[], surface: Surface): void {
  let index = 0;
  for (const piece of next) {
    let old = drawn[index];
    while (old && old.at <= piece.at && !isSameNode(old, piece)) {
      old.node?.remove();
      old = drawn[++index];
    }
    if (!old?.node || old.at > piece.at) {
      piece.node = parent.insertBefore(createNode(piece, surface), old?.node ?? null);
      continue;
    }
    index++;
    if (old === piece) continue;
    piece.node = old.node;
    if (piece.children) patch(old.node, old.children ?? NONE, piece.children, surface);
    else if (piece.text !== old.text) patchText(old.node as Text, old.text, piece.text, surface);
  }
  for (; index < drawn.length; index++) drawn[index]?.node?.remove();
}
