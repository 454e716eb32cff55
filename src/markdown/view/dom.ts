export function create<K extends keyof HTMLElementTagNameMap>(tag: K, className?: string): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return element;
}

/** Sets an attribute, or removes it, only if that changes anything. */
export function setAttribute(element: Element, name: string, value: string | undefined): void {
  if ((element.getAttribute(name) ?? undefined) === value) return;
  if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** The selection as seen from a node. Only Chromium's shadow roots have one of their own. */
export function selectionAround(node: Node): Selection | null {
  return (node.getRootNode() as Partial<Document>).getSelection?.() ?? document.getSelection();
}

/** Moving a node drops a selection in it, so this puts the selection back. */
export function keepingSelection(within: Node, move: () => void): void {
  const selection = selectionAround(within);
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  move();
  if (!(anchorNode instanceof Text && focusNode instanceof Text)) return;
  if (within.contains(anchorNode) || within.contains(focusNode)) {
    selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  }
}
