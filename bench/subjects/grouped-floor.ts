import { replay } from '../page/replay.ts';
import type { Mount } from '../types.ts';

const GROUP_SIZE = 32;

function inGroups<T>(items: T[]): T[][] {
  const count = Math.ceil(items.length / GROUP_SIZE);
  return Array.from({ length: count }, (_, index) => items.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE));
}

function box(tag: string, children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Only the cost of layout matters here, so a long table becomes many, and a list need not be valid. */
function group(parsed: DocumentFragment): void {
  for (const code of parsed.querySelectorAll('pre > code')) {
    const groups = inGroups(code.textContent.split(/(?<=\n)/));
    if (groups.length > 1) code.replaceChildren(...groups.map((lines) => box('div', [lines.join('')])));
  }
  for (const table of parsed.querySelectorAll('table')) {
    const groups = inGroups([...table.rows]);
    const tableOf = (rows: Node[]): Node => box('table', [box('tbody', rows)]);
    if (groups.length > 1) table.replaceWith(...groups.map(tableOf));
  }
  for (const parent of [...parsed.querySelectorAll('ul, ol'), parsed]) {
    const groups = inGroups([...parent.children]);
    if (groups.length > 1) parent.replaceChildren(...groups.map((children) => box('div', children)));
  }
}

export const mount: Mount = (container, workload) => replay(container, workload, group);
