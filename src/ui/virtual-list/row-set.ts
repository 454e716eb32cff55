import { LitElement, nothing, render, type RootPart } from 'lit';
import { selectionAround } from './selection.js';

/** A selection holds this many rows, so that scrolling after Select all does not draw a whole thread. */
const MAX_SELECTED = 400;

export interface Row {
  readonly key: unknown;
  readonly element: HTMLElement;
  index: number;
  root?: RootPart;
  /** The reader typed in it, perhaps into a host's view, whose state could not be restored. */
  isEdited?: boolean;
}

/** Elements draw in a microtask, which is too late for measuring them. */
function drawNow(scope: ParentNode): void {
  for (const element of scope.querySelectorAll('*')) {
    if (!(element instanceof LitElement) || !element.isUpdatePending || !element.renderRoot) continue;
    (element as unknown as { performUpdate(): void }).performUpdate();
    drawNow(element.renderRoot);
  }
}

/** The rows of a list that are in the DOM, in order. Each is a Lit root of its own. */
export class RowSet {
  all: Row[] = [];
  #isConnected = true;

  constructor(
    private readonly container: HTMLElement,
    private readonly tag: string,
    private readonly draw: (row: Row) => void,
  ) {}

  /** The row at an index, which is drawn if it was not there. */
  ensure(index: number, key: unknown): Row {
    const before = this.all.findLastIndex((row) => row.index <= index);
    const known = this.all[before];
    if (known?.index === index) return known;
    const row: Row = { key, index, element: document.createElement(this.tag) };
    row.element.style.cssText = 'display:flow-root;overflow-anchor:none';
    row.element.addEventListener('input', () => (row.isEdited = true));
    this.container.insertBefore(row.element, this.all[before + 1]?.element ?? null);
    this.all.splice(before + 1, 0, row);
    this.draw(row);
    drawNow(row.element);
    return row;
  }

  render(row: Row, content: unknown): void {
    row.root = render(content, row.element, { isConnected: this.#isConnected });
  }

  keep(isKept: (row: Row) => boolean): void {
    this.all = this.all.filter((row) => {
      if (isKept(row)) return true;
      render(nothing, row.element);
      row.element.remove();
      return false;
    });
  }

  /** Finds each row's item again after the items changed, and drops the rows that have none. */
  relocate(count: number, added: number, keyAt: (index: number) => unknown): void {
    let indexes: Map<unknown, number> | undefined;
    const indexOf = ({ key, index }: Row): number | undefined =>
      [index, index + added].find((guess) => guess >= 0 && guess < count && keyAt(guess) === key) ??
      (indexes ??= new Map(Array.from({ length: count }, (_, at) => [keyAt(at), at]))).get(key);
    // A host's own ids may repeat.
    const taken = new Set<number>();
    this.keep((row) => {
      const index = indexOf(row);
      if (index === undefined || taken.has(index)) return false;
      taken.add((row.index = index));
      return true;
    });
    // Moving a row loses its selection and focus, so the one in use stays and the others go around it.
    const sorted = [...this.all].sort((a, b) => a.index - b.index);
    if (sorted.every((row, at) => row === this.all[at])) return;
    const fixed = sorted.find(({ element }) => element.matches(':focus-within'));
    for (const { element, index } of (this.all = sorted)) {
      if (index !== fixed?.index)
        this.container.insertBefore(element, fixed && index < fixed.index ? fixed.element : null);
    }
  }

  /** The indexes of the rows that hold the reader's typing, selection or focus, and of those that Tab leads to. */
  inUse(): number[] {
    const { activeElement } = this.container.getRootNode() as Partial<DocumentOrShadowRoot>;
    const range = selectionAround(this.container);
    const selected = this.all.filter(({ element }) => range?.intersectsNode(element));
    selected.splice(MAX_SELECTED / 2, selected.length - MAX_SELECTED);
    return this.all
      .flatMap(({ element, index, isEdited }) => {
        const hasFocus = element.contains(activeElement ?? null) || element.matches(':focus-within');
        return hasFocus ? [index - 1, index, index + 1] : isEdited ? index : [];
      })
      .concat(selected.map(({ index }) => index));
  }

  setConnected(isConnected: boolean): void {
    this.#isConnected = isConnected;
    for (const row of this.all) row.root?.setConnected(isConnected);
  }
}
