const ownElements = new WeakSet<Element>();
let slotCount = 0;

/** Marks an element as one of this library's, whose shadow root a portal passes through. */
export function markAsOwn(element: Element): void {
  ownElements.add(element);
}

/** The element of this library that has drawn a node, if one has. */
export function ownHostOf(node: Node): Element | undefined {
  const { host } = node.getRootNode() as ShadowRoot;
  return ownElements.has(host) ? host : undefined;
}

export interface Portal {
  /** Put this in the host's shadow tree, where the container is to show. */
  slot: HTMLSlotElement;
  /** A child of the outermost of our elements, so that the page's CSS and framework reach it. */
  container: HTMLElement;
  close(): void;
}

/** Makes a place in a host's shadow tree for an element that lives in the page's own tree. */
export function openPortal(host: Element): Portal {
  const name = `agent-portal-${++slotCount}`;
  const createSlot = (): HTMLSlotElement => Object.assign(document.createElement('slot'), { name });
  const container = Object.assign(document.createElement('div'), { slot: name });
  const added: Element[] = [container];
  let outermost = host;
  for (let outer; (outer = ownHostOf(outermost)); outermost = outer)
    added.push(outermost.appendChild(Object.assign(createSlot(), { slot: name })));
  outermost.append(container);
  return { slot: createSlot(), container, close: () => added.forEach((element) => element.remove()) };
}
