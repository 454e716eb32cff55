// A frame shares the page's thread in many browsers, and lays out all that it has in one task.
import type { Pace } from './pace.js';

/** How many elements are sanitised at once, and are in a group. */
export const SLICE_SIZE = 600;
/** A parent with fewer elements in it is cheap to lay out. */
const GROUPED_SIZE = 3000;
const SAMPLE_ROWS = 50;
const MAX_SELECTORS = 2000;
/** A group takes on its parent's layout, and leaves room for the markers and shadows that it would clip. */
const GROUP_STYLE =
  'content-visibility:auto;contain-intrinsic-block-size:auto 4000px;overflow-clip-margin:3em;display:inherit;flex-flow:inherit;flex:1 0 100%;grid-template-columns:inherit;grid-column:1/-1;gap:inherit;place-items:inherit;justify-content:inherit';
const BLOCK = /^(p|div|section|article|figure|blockquote|details|pre|h[1-6]|[uod]l|li|table)$/;

export const sizeOf = (element: Element): number =>
  1 + (element.firstElementChild ? Element.prototype.querySelectorAll.call(element, '*').length : 0);

/** An element's children in runs of about a slice, each of which begins where `mayBegin` allows. A large child is alone. */
export function runsOf(parent: Element, mayBegin = (_child: Node, _run: Node[]): boolean => true): Node[][] {
  const runs: Node[][] = [];
  let [run, size] = [[] as Node[], 0];
  for (const child of Array.from(parent.childNodes)) {
    const own = child instanceof Element ? sizeOf(child) : 0;
    if (!runs.length || (size + own > SLICE_SIZE && mayBegin(child, run))) {
      runs.push((run = []));
      size = 0;
    }
    run.push(child);
    size += own;
  }
  return runs;
}

function create(beside: Element, tag: string, style: string): HTMLElement {
  const element = beside.ownerDocument.createElement(tag);
  element.setAttribute('style', style);
  return element;
}

/** Whether a rule of the page picks these children by their parent, and so would miss them in a group. */
function arePickedAsChildren(parent: Element, selectors: string[]): boolean {
  const sample = [parent.firstElementChild, parent.lastElementChild, parent.children[parent.childElementCount >> 1]];
  return selectors.some((selector) => {
    try {
      return sample.some((child) => child?.matches(selector));
    } catch {
      return false;
    }
  });
}

function groupBlocks(parent: Element): void {
  let number = Number(parent.getAttribute('start') ?? 1);
  for (const run of runsOf(parent, ({ nodeName }) => BLOCK.test(nodeName.toLowerCase()))) {
    const group = parent.appendChild(create(parent, 'div', GROUP_STYLE));
    for (const node of run) group.append(node);
    // The browser's own count starts again in each group.
    if (parent.matches('ol')) group.firstElementChild?.setAttribute('value', String(number));
    number += group.childElementCount;
  }
}

/** Rows cannot be skipped, so a table becomes several with the same columns, which are sized by its first rows. */
function splitTable(body: HTMLTableSectionElement): void {
  const table = body.parentElement as HTMLTableElement;
  const lengths: number[] = [];
  for (const { cells } of Array.from(table.rows).slice(0, SAMPLE_ROWS))
    for (const [at, { textContent }] of Array.from(cells).entries())
      lengths[at] = Math.max(lengths[at] ?? 0, Math.min(textContent.trim().length, 60) + 4);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const columns = create(table, 'colgroup', '');
  for (const length of lengths) columns.append(create(table, 'col', `width:${(100 * length) / total}%`));
  table.setAttribute('style', `${table.getAttribute('style') ?? ''};table-layout:fixed;width:100%;margin-block:0`);

  // An even number of rows keeps the stripes in step.
  const isEven = (run: Node[]): boolean => run.filter((node) => node instanceof Element).length % 2 === 0;
  const [, ...runs] = runsOf(body, (_, run) => isEven(run));
  const groups = runs.map((run) => {
    const group = create(table, 'div', GROUP_STYLE);
    const part = group.appendChild(table.cloneNode() as Element);
    part.append(columns.cloneNode(true));
    (part.appendChild(body.cloneNode()) as Element).append(...run);
    return group;
  });
  if (table.tFoot) groups.at(-1)?.firstElementChild?.append(table.tFoot);
  table.prepend(columns);
  table.after(...groups);
}

/** Puts long runs of blocks and rows into groups that are laid out only when they come near the view. */
export async function groupLongRuns(root: Element, pace: Pace): Promise<void> {
  const css = Array.from(root.querySelectorAll('style'), ({ textContent }) => textContent).join('');
  const selectors = css
    .split(/[{},;]/)
    .filter((selector) => selector.includes('>'))
    .slice(0, MAX_SELECTORS)
    // `.list > .card h2` picks the cards as children too.
    .flatMap((selector) => [selector, selector.replace(/(>\s*[^\s>+~:]+).*/s, '$1')]);
  const visit = async (element: Element): Promise<void> => {
    if (sizeOf(element) < GROUPED_SIZE || !(element instanceof HTMLElement) || element instanceof HTMLFormElement)
      return;
    await pace();
    const children = Array.from(element.children);
    const large = children.filter((child) => sizeOf(child) >= GROUPED_SIZE);
    for (const child of large) await visit(child);
    if (large.length) return;
    if (element.matches('table:not(:has([rowspan], col)) > tbody:only-of-type'))
      splitTable(element as HTMLTableSectionElement);
    else if (element.matches('body, div, main, section, article, ul, ol') && !arePickedAsChildren(element, selectors))
      groupBlocks(element);
  };
  await visit(root);
}
