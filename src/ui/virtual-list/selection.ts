/** Only Chromium's shadow roots have a selection of their own. */
const selectionIn = (root: Node): Selection | null => (root as Partial<Document>).getSelection?.() ?? getSelection();

/** The ends of the selected text, if any. WebKit reports nodes in a shadow root only if it is given that root. */
export function selectionEndsIn(root: ShadowRoot): AbstractRange | undefined {
  const selection = selectionIn(root);
  if (selection?.type !== 'Range') return undefined;
  try {
    return selection.getComposedRanges({ shadowRoots: [root] })[0];
  } catch {
    return selection.getRangeAt(0);
  }
}

/** The text that is selected in a node's tree, if any. */
export function selectionAround(node: Node): Range | undefined {
  const ends = selectionEndsIn(node.getRootNode() as ShadowRoot);
  if (!ends) return undefined;
  const range = new Range();
  range.setStart(ends.startContainer, ends.startOffset);
  range.setEnd(ends.endContainer, ends.endOffset);
  return range;
}

/** Moving a node drops a selection in it, so this puts the selection back. */
export function keepingSelection(within: Node, move: () => void): void {
  const selection = selectionIn(within.getRootNode());
  const { startContainer: start, startOffset = 0, endContainer: end, endOffset = 0 } = selectionAround(within) ?? {};
  const isBackward = selection?.direction === 'backward';
  move();
  if (!(start instanceof Text && end instanceof Text && (within.contains(start) || within.contains(end)))) return;
  if (isBackward) selection.setBaseAndExtent(end, endOffset, start, startOffset);
  else selection?.setBaseAndExtent(start, startOffset, end, endOffset);
}
