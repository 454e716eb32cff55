import type { AgentStore } from '../../../toolkit/core.js';
import { selectionEndsIn } from '../../../toolkit/messages.js';

/** Text that is selected in an answer or an artifact. */
export interface Selected {
  /** The `agent-stream` or `artifact-viewer` that shows it. */
  element: Element;
  range: Range;
}

/** The slot of this root through which a node of the page shows. */
function slotOf(node: Node | null, root: ShadowRoot): Node | null {
  while (node && !root.contains(node)) node = (node as Element).assignedSlot ?? node.parentNode;
  return node;
}

/** The selection, as far as it lies in the answer or the artifact where it starts. */
function quotableRangeIn(root: ShadowRoot): Range | undefined {
  const ends = selectionEndsIn(root);
  if (!ends || !root.contains(ends.startContainer) || root.activeElement?.matches('textarea, input')) return undefined;
  const { startContainer: start, endContainer: end } = ends;
  const source = (start instanceof Element ? start : start.parentElement)?.closest('[data-role=assistant], #body');
  if (!source) return undefined;
  const range = new Range();
  range.selectNodeContents(source);
  // A triple click on the last paragraph reaches into the row of actions.
  const actions = source.querySelector(':scope > [part=actions]');
  if (actions) range.setEndBefore(actions);
  if (!range.isPointInRange(start, ends.startOffset)) return undefined;
  range.setStart(start, ends.startOffset);
  const [node, offset] = root.contains(end) ? [end, ends.endOffset] : [slotOf(end, root), 0];
  if (node && range.isPointInRange(node, offset)) range.setEnd(node, offset);
  return `${range}`.trim() ? range : undefined;
}

/** Looks in the elements that show this store, in the trees of the given nodes. */
export function selectedIn(store: AgentStore, ...beside: Node[]): Selected | undefined {
  if (getSelection()?.type !== 'Range') return undefined;
  const elements = beside.flatMap((node) => [
    ...(node.getRootNode() as ParentNode).querySelectorAll('agent-stream, artifact-viewer'),
  ]);
  for (const element of elements) {
    const range = element.shadowRoot && Reflect.get(element, 'source') === store && quotableRangeIn(element.shadowRoot);
    if (range) return { element, range };
  }
  return undefined;
}

/** Gives the text of a range, and clears the selection. Only a selection's text has the line breaks between blocks. */
export function takeText(range: Range): string {
  const selection = getSelection();
  selection?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  // Formulas give way to their source, as for a copy.
  dispatchEvent(new Event('agent-ui-elements:quote'));
  const text = `${selection ?? ''}`.trim() ? `${selection}` : `${range}`;
  selection?.removeAllRanges();
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
}
