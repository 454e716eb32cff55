import { html, render } from 'lit';
import { copyButton } from '../../ui/views/copy-button.js';
import type { Row, Table } from '../blocks/blocks.js';
import { plainText } from '../inline/pieces.js';
import { toCsv, toMarkdown } from '../table-formats.js';
import { Tally } from './direction.js';
import { create, setAttribute } from './dom.js';
import { Groups } from './groups.js';
import { InlineView } from './inline-view.js';
import type { Surface, BlockView } from './surface.js';

/** Up to this many rows the browser sizes the columns. That visits every row, so a longer table has fixed ones. */
const SIZED_ROWS = 50;
/** On a narrow screen, a cell with more text than this would wrap after every word. */
const WORDY_LENGTH = 40;
const GROUP_CELLS = 100;
/** With more cells than this, rows are laid out only when they come near the screen. */
const SKIP_OFFSCREEN_CELLS = 5000;

interface RowView {
  element: HTMLElement;
  cells: InlineView[];
}

/** Column widths from the text of the first rows, in which a CJK character counts double. */
function columnsFor(rows: RowView[]): string {
  const widthOf = (cell?: InlineView): number => plainText(cell?.pieces ?? []).replace(/[^\0-\u2e7f]/g, '__').length;
  const widths = rows[0]?.cells.map((_, column) => Math.max(4, ...rows.map(({ cells }) => widthOf(cells[column]))));
  return (widths ?? []).map((width) => `minmax(${Math.min(width, 16) + 4}ch, ${Math.min(width, 60) + 4}fr)`).join(' ');
}

export class TableView implements BlockView<Table> {
  readonly element = create('div', 'table-block');
  readonly #scroller = this.element.appendChild(create('div', 'table-scroller'));
  readonly #table = this.#scroller.appendChild(create('table'));
  readonly #head = this.#table.appendChild(create('thead'));
  readonly #tally = new Tally();
  #body?: Groups;
  #tools?: HTMLElement;
  #rows: RowView[] = [];
  #block?: Table;
  #shape = '';
  #fixed = 0;
  #isLong = false;

  constructor(private readonly surface: Surface) {
    Object.assign(this.#scroller, { tabIndex: 0, role: 'group' });
    surface.keepCurrent(this.element, () => {
      this.#scroller.ariaLabel = surface.context.t('table');
      this.#drawTools();
    });
  }

  get tip(): Element | undefined {
    return this.#rows.at(-1)?.cells[(this.#block?.items.at(-1)?.cells.length ?? 0) - 1]?.element;
  }

  update(table: Table): void {
    const { items, isOpen, align } = (this.#block = table);
    const columns = items[0]?.cells.length ?? 0;
    const shape = `${columns}${align.join()}`;
    if (shape !== this.#shape) this.#reshape(columns, shape);

    const rows = this.#rows;
    for (let index = this.#fixed; index < items.length; index++) {
      const isNew = index >= rows.length;
      const row = (rows[index] ??= { element: create('tr'), cells: [] });
      this.#updateRow(row, index, columns, isOpen && index === items.length - 1);
      if (isNew && index) this.#body?.append(index - 1, row.element);
      else if (isNew) this.#head.append(row.element);
    }
    this.#trim(items.length);
    this.#fixed = table.fixed;

    const isLong = items.length > SIZED_ROWS || items.length * columns > SKIP_OFFSCREEN_CELLS;
    if (isLong !== this.#isLong) this.#setLong(isLong, columns);
    if (isOpen === Boolean(this.#tools)) this.#drawTools();
  }

  orient(): number {
    return this.#tally.of(this.#rows, this.#fixed, ({ cells }) => cells.reduce((sum, cell) => sum + cell.balance, 0));
  }

  /** The columns change only while the head is still arriving. */
  #reshape(columns: number, shape: string): void {
    this.#trim(1);
    this.#shape = shape;
    this.#fixed = 0;
    const size = Math.ceil(GROUP_CELLS / Math.max(1, columns));
    // A table of ordinary length has one body.
    const first = Math.min(SIZED_ROWS, Math.floor(SKIP_OFFSCREEN_CELLS / Math.max(1, columns)));
    const skipOffscreenAfter = Math.max(1, SKIP_OFFSCREEN_CELLS / (size * Math.max(1, columns)));
    this.#body = new Groups(this.#table, { direct: 0, first, size, skipOffscreenAfter, create: () => create('tbody') });
  }

  #trim(count: number): void {
    while (this.#rows.length > count) this.#rows.pop()?.element.remove();
    this.#body?.trim(count - 1);
  }

  #updateRow({ element, cells }: RowView, index: number, columns: number, isLast: boolean): void {
    const { items, align } = this.#block as Table;
    const row = items[index] as Row;
    for (let column = 0; column < columns; column++) {
      const isNew = column >= cells.length;
      const cell = (cells[column] ??= new InlineView(element.appendChild(create(index ? 'td' : 'th')), this.surface));
      if (!index || (isNew && align[column])) setAttribute(cell.element, 'align', align[column] || undefined);
      const text = row.cells[column] ?? '';
      if (index && index < SIZED_ROWS)
        setAttribute(cell.element, 'class', text.length > WORDY_LENGTH ? 'wordy' : undefined);
      cell.update(text, isLast && row.isUnended && column === row.cells.length - 1);
    }
    while (cells.length > columns) cells.pop()?.element.remove();
  }

  #setLong(isLong: boolean, columns: number): void {
    this.#isLong = isLong;
    setAttribute(this.#table, 'class', isLong ? 'long' : undefined);
    const sample = this.#rows.slice(0, Math.min(SIZED_ROWS, Math.floor(SKIP_OFFSCREEN_CELLS / columns)));
    if (isLong) this.#table.style.setProperty('--_columns', columnsFor(sample));
    else this.#table.removeAttribute('style');
  }

  #drawTools(): void {
    const table = this.#block;
    if (!table || table.isOpen) return void (this.#tools = this.#tools?.remove() ?? undefined);
    const { t } = this.surface.context;
    const csv = (): string => toCsv(this.#rows.map(({ cells }) => cells.map(({ pieces }) => plainText(pieces))));
    const markdown = (): string => toMarkdown(this.#block ?? table);
    render(
      html`${copyButton(t, markdown, 'copyMarkdown', 'Markdown')}${copyButton(t, csv, 'copyCsv', 'CSV')}`,
      (this.#tools ??= this.element.appendChild(create('div', 'table-tools'))),
    );
  }
}
