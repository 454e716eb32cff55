import { repeat } from 'lit/directives/repeat.js';
import { revealInvisibles } from '../../../toolkit/messages.js';
import { html, icon, nothing, type ViewContext } from '../../../toolkit/ui.js';
import { type TreeFile, type TreeRow, treeRows } from './tree-rows.js';

export interface Tree<F extends TreeFile> {
  label: string;
  files: readonly F[];
  /** The id of the file on show. */
  selected?: string;
  choose(file: F): void;
  /** What stands at the end of a file's row. */
  renderNote?(file: F): unknown;
}

interface TreeState {
  closed: Set<string>;
  /** The key of the row that Tab leads to. */
  focused?: string;
}

/** Files in their folders, with the keys of the ARIA tree pattern. */
export function renderTree<F extends TreeFile>(tree: Tree<F>, context: ViewContext): unknown {
  const state = (context.state.tree ??= { closed: new Set() }) as TreeState;
  const { closed } = state;
  const rows = treeRows(tree.files, closed);
  const isSelected = ({ file }: TreeRow<F>): boolean => file !== undefined && file.id === tree.selected;
  const stop = rows.find(({ key }) => key === state.focused) ?? rows.find(isSelected) ?? rows[0];

  const activate = ({ key, file }: TreeRow<F>): void => {
    if (file) tree.choose(file);
    else if (!closed.delete(key)) closed.add(key);
    context.redraw();
  };
  const handleKeydown = (event: KeyboardEvent, row: TreeRow<F>, index: number): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const item = event.currentTarget as HTMLElement;
    const [inward, outward] = item.matches(':dir(rtl)') ? ['ArrowLeft', 'ArrowRight'] : ['ArrowRight', 'ArrowLeft'];
    const isClosed = closed.has(row.key);
    const flips = event.key === (isClosed ? inward : outward) && !row.file;
    const to = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      Home: 0,
      End: rows.length - 1,
      [inward]: row.file ? index : index + 1,
      [outward]: rows.findIndex(({ key }) => key === row.parent),
    }[event.key];
    if (flips || event.key === 'Enter' || event.key === ' ') activate(row);
    else if (to === undefined) return;
    else (item.parentElement?.children[to] as HTMLElement | undefined)?.focus();
    event.preventDefault();
  };
  const renderRow = (row: TreeRow<F>, index: number): unknown => {
    const { key, name, level, file } = row;
    const remember = (): void => {
      state.focused = key;
      context.redraw();
    };
    return html`<div role="treeitem" tabindex=${row === stop ? 0 : -1} aria-level=${level} aria-posinset=${row.position} aria-setsize=${row.siblings} aria-expanded=${file ? nothing : !closed.has(key)} aria-selected=${file ? isSelected(row) : nothing} .style=${`--_level:${level}`} @focus=${remember} @click=${() => activate(row)} @keydown=${(event: KeyboardEvent) => handleKeydown(event, row, index)}>${icon(file ? 'file' : 'chevron')}<bdi class="truncate" title=${file?.path ?? name}>${revealInvisibles(name)}</bdi>${file && tree.renderNote?.(file)}</div>`;
  };
  return html`<div class="tree" role="tree" aria-label=${tree.label}>${repeat(rows, ({ key }) => key, renderRow)}</div>`;
}
