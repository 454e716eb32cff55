import { preparedView, type ShownArtifact } from '../../toolkit/content.js';
import { html, icon, iconButton, type ViewContext } from '../../toolkit/ui.js';
import { styles } from './csv.styles.js';
import { numbersIn } from './numbers.js';
import { QuoteError, readTable, SizeError, type Table, TABLE_LIMITS } from './read-table.js';
import { sortRows } from './sort-keys.js';
import './strings.js';

/** How the reader has sorted and paged a table. */
interface TableState {
  column?: number;
  isDescending?: boolean;
  page?: number;
}

const PAGE_ROWS = 200;
/** A wide table has fewer rows to a page. */
const PAGE_CELLS = 4000;
/** On a page with more characters than this, each long cell shows only its start. */
const PAGE_LENGTH = 500_000;

/** The length to which cells must be cut for them all to fit a page. Short ones leave their share to the others. */
function roomFor(cells: string[]): number {
  let left = PAGE_LENGTH;
  const lengths = cells.map(({ length }) => length).sort((a, b) => a - b);
  for (const [index, length] of lengths.entries()) {
    const share = left / (lengths.length - index);
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

function read(content: string, { t }: ViewContext): Table {
  try {
    return readTable(content);
  } catch (thrown) {
    if (thrown instanceof SizeError) throw new Error(t('csvTooLarge', TABLE_LIMITS), { cause: thrown });
    throw thrown instanceof QuoteError ? new Error(t('csvQuote', { line: thrown.line })) : thrown;
  }
}

function prepareTable({ content }: ShownArtifact, context: ViewContext): () => unknown {
  const { t, redraw } = context;
  const state: TableState = context.state;
  const { caption, header, rows } = read(content, context);
  const size = Math.max(1, Math.min(PAGE_ROWS, Math.floor(PAGE_CELLS / header.length)));
  const pages = Math.ceil(rows.length / size);
  const looks = header.map((_, column) =>
    numbersIn(rows.slice(0, size).map((row) => row[column] ?? '')) ? 'number' : '',
  );
  let sorted: string[][];

  const sort = (): void => {
    sorted = state.column === undefined ? rows : sortRows(rows, state.column, Boolean(state.isDescending), t.locale);
  };
  /** Each press moves to the next order: ascending, descending, and back to the order of the file. */
  const sortBy = (column: number): void => {
    const isSame = column === state.column;
    Object.assign(state, { column: isSame && state.isDescending ? undefined : column, isDescending: isSame, page: 0 });
    sort();
    redraw();
  };
  const turnTo = (page: number): (() => void) | undefined =>
    page < 0 || page >= pages ? undefined : () => ((state.page = page), redraw());
  const renderName = (name: string, column: number): unknown => {
    const order = column === state.column ? (state.isDescending ? 'descending' : 'ascending') : 'none';
    return html`<th scope="col" class=${looks[column]} aria-sort=${order}><button type="button" @click=${() => sortBy(column)}><bdi>${name || (column + 1).toLocaleString(t.locale)}</bdi>${icon(order === 'descending' ? 'arrowDown' : 'arrowUp')}</button></th>`;
  };
  sort();

  return () => {
    const page = Math.max(0, Math.min(state.page ?? 0, pages - 1));
    const shown = sorted.slice(page * size, (page + 1) * size);
    const room = roomFor([caption, header, ...shown].flat());
    const cut = (cell = ''): string =>
      cell.length > room ? `${cell.slice(0, room).replace(/[\ud800-\udbff]$/, '')}…` : cell;
    const range = { from: page * size + 1, to: page * size + shown.length, total: rows.length };
    const pager = html`<div part="notice" class="pager"><span role="status">${t('rowRange', range)}</span>${iconButton(t('previousRows'), 'back', turnTo(page - 1))}${iconButton(t('nextRows'), 'chevron', turnTo(page + 1))}</div>`;
    return html`${pages > 1 ? pager : ''}<div class="sheet" tabindex="0" role="group" aria-label=${t('table')}><table>${caption.length ? html`<caption dir="auto">${caption.map(cut).join('\n')}</caption>` : ''}<thead><tr>${header.map(cut).map(renderName)}</tr></thead><tbody>${shown.map(
      (row) =>
        html`<tr>${looks.map((look, column) => html`<td class=${look}><bdi>${cut(row[column])}</bdi></td>`)}</tr>`,
    )}</tbody></table></div>`;
  };
}

export default preparedView(prepareTable, styles);
