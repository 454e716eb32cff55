// A browser copies MathML one symbol to a line. So for the moment of a copy, each selected formula gives way to its
// source, and the browser does the rest: plain and rich text, across shadow roots.

type Point = [node: Node, offset: number];

const sources = new WeakMap<Element, string>();
/** The shadow roots that have had a formula. */
const known = new WeakSet<ShadowRoot>();
const roots = new Set<WeakRef<ShadowRoot>>();

/** The ends of the selection. An end inside another shadow root than this one is given beside its host. */
function endsFor(selection: Selection, root?: ShadowRoot): AbstractRange | undefined {
  try {
    return selection.getComposedRanges({ shadowRoots: root ? [root] : [] })[0];
  } catch {
    return ((root as Partial<Document> | undefined)?.getSelection?.() ?? selection).getRangeAt(0);
  }
}

function outermostHostOf(node: Node): Node {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? outermostHostOf(root.host) : node;
}

/** The part of a range that is inside a node. An end outside it is taken to be on its own side. */
function partIn(node: Node, { startContainer, startOffset, endContainer, endOffset }: AbstractRange): Range {
  const range = new Range();
  range.selectNodeContents(node);
  if (node.contains(startContainer)) range.setStart(startContainer, startOffset);
  if (node.contains(endContainer)) range.setEnd(endContainer, endOffset);
  return range;
}

interface Selected {
  formulas: MathMLElement[];
  /** Selects the whole of a formula that is selected in part. */
  widen(): void;
}

function selectedIn(root: ShadowRoot, selection: Selection): Selected[] {
  const [ends, outerEnds] = [endsFor(selection, root), endsFor(selection)];
  if (!ends || !outerEnds) return [];
  const hasEnd = root.contains(ends.startContainer) || root.contains(ends.endContainer);
  if (!hasEnd && !partIn(document, outerEnds).intersectsNode(outermostHostOf(root))) return [];
  const range = partIn(root, ends);
  const formulas = [...root.querySelectorAll('math')].filter(
    (math) => sources.has(math) && range.intersectsNode(math) && String(partIn(math, ends)),
  );
  const holderOf = (node: Node): Node | null | undefined => formulas.find((math) => math.contains(node))?.parentNode;
  const [first, last] = [holderOf(ends.startContainer), holderOf(ends.endContainer)];
  const widen = (): void => {
    const start: Point = first ? [first, 0] : [ends.startContainer, ends.startOffset];
    const end: Point = last ? [last, last.childNodes.length] : [ends.endContainer, ends.endOffset];
    if (first || last) selection.setBaseAndExtent(...start, ...end);
  };
  return [{ formulas, widen }];
}

function showSources(): void {
  const selection = getSelection();
  if (!selection?.rangeCount) return;
  const selected = [...roots].flatMap((reference) => {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    return root?.isConnected ? selectedIn(root, selection) : [];
  });
  const formulas = selected.flatMap(({ formulas }) => formulas);
  // The source takes the formula's room, so that nothing scrolls.
  for (const [math, { width, height }] of formulas.map((math) => [math, math.getBoundingClientRect()] as const)) {
    if (!width) continue;
    // Firefox ends a line of the copy by the tag, and not by the style.
    const [tag, box] = math.getAttribute('display') === 'block' ? ['div', 'block'] : ['span', 'inline-block'];
    const standIn = Object.assign(document.createElement(tag), { textContent: sources.get(math) });
    standIn.style.cssText = `display:${box};width:${width}px;height:${height}px;white-space:pre`;
    math.before(standIn);
    const { display } = math.style;
    math.style.display = 'none';
    requestAnimationFrame(() => {
      standIn.remove();
      math.style.display = display;
    });
  }
  // Any earlier, WebKit would move the selection's start into the formula, past its source.
  for (const { widen } of selected) widen();
}

/** A triple click selects a paragraph only as far as its first formula. */
function selectParagraph({ detail, target }: MouseEvent): void {
  if (detail !== 3) return;
  let block = target as Element | null;
  while (block?.matches('math, math *') || (block && getComputedStyle(block).display === 'inline'))
    block = block.parentElement;
  if (block?.querySelector(':scope > .math math, :scope > :is(strong, em, del, a) math'))
    getSelection()?.selectAllChildren(block);
}

/** Makes a copy or a quote of a selection give this source for the formula in `holder`, which is drawn by `host`. */
export function copyAs(holder: Element, source: string, { shadowRoot }: Element): void {
  if (holder.firstElementChild) sources.set(holder.firstElementChild, source);
  if (!shadowRoot || known.has(shadowRoot)) return;
  known.add(shadowRoot);
  roots.add(new WeakRef(shadowRoot));
  shadowRoot.addEventListener('mouseup', (event) => selectParagraph(event as MouseEvent));
  for (const type of ['copy', 'agent-ui-elements:quote']) addEventListener(type, showSources, true);
}
