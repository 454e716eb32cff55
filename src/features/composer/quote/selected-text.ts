import type { AgentStore } from '../../../toolkit/core.js';
import { selectionAround } from '../../../toolkit/messages.js';

/** Text that is selected in an answer or an artifact. */
export interface Selected {
  /** The `agent-stream` or `artifact-viewer` that shows it. */
  element: Element;
  range: Range;
  text: string;
}

const QUOTABLE = '.message[data-role=assistant], #body';

function isQuotable(node: Node, root: ShadowRoot): boolean {
  const element = node instanceof Element ? node : node.parentElement;
  return root.contains(node) && Boolean(element?.closest(QUOTABLE)) && !root.activeElement?.matches('textarea, input');
}

/** Looks in the elements that show this store, in the trees of the given nodes. */
export function selectedText(store: AgentStore, ...beside: Node[]): Selected | undefined {
  if (getSelection()?.type !== 'Range') return undefined;
  const elements = beside.flatMap((node) => [
    ...((node.getRootNode() as ParentNode).querySelectorAll?.('agent-stream, artifact-viewer') ?? []),
  ]);
  for (const element of elements) {
    const root = element.shadowRoot;
    const range = root && Reflect.get(element, 'source') === store && selectionAround(root);
    if (!range || range.collapsed || !isQuotable(range.startContainer, root)) continue;
    // Only the selection's own text has the line breaks between blocks.
    const text = (`${getSelection()}` || `${range}`)
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
    if (text) return { element, range, text };
  }
  return undefined;
}
