import { html, nothing, type TemplateResult } from 'lit';
import { isExactNumber } from '../../core/json/exact-json.js';
import { asRecord, isRecord, type Json, type JsonObject, toText } from '../../core/json/json.js';
import { truncate } from '../../ui/strings/format.js';
import { icon } from '../../ui/views/icons.js';
import { guardedImage } from '../../ui/views/image.js';
import { own } from '../../ui/forms/form-fields.js';
import { cutLine, unpacked, valueBlock } from '../../ui/views/long-text.js';
import type { CardView } from './card-view.js';

const MAX_COLUMNS = 12;
/** Levels that start open. */
const OPEN_DEPTH = 6;
/** Past this many pages, `Show all` gives text: as a tree or as cards it would be too many elements. */
const MAX_DRAWN_PAGES = 10;

type BlockName = 'input' | 'result' | 'details';

/** The characters that a view may still draw. It stops where they run out, so its cost is that of what shows. */
export class Budget {
  isSpent = false;

  constructor(private left: number) {}

  take(text = ''): string {
    const isCut = text.length > this.left;
    const shown = isCut ? `${truncate(text, this.left)}…` : text;
    this.isSpent ||= isCut;
    this.left = Math.max(0, this.left - text.length - 1);
    return shown;
  }

  map<T>(items: readonly T[], draw: (item: T, index: number) => unknown): unknown[] {
    const drawn: unknown[] = [];
    for (const item of items) {
      if (!this.left) {
        this.isSpent = true;
        break;
      }
      this.left--;
      drawn.push(draw(item, drawn.length));
    }
    return drawn;
  }
}

/** A block for a value, which `draw` fills a page at a time. */
export function pagedBlock(
  name: BlockName,
  value: Json,
  view: CardView,
  draw: (budget: Budget) => unknown,
): TemplateResult {
  const { pages } = view.viewState;
  const cut = view.cut(name);
  const key = `${view.key}:${name}`;
  const count = pages.get(key) ?? 1;
  const label = view.t(name);
  const caption = name === 'input' ? view.call.name : undefined;
  const budget = new Budget(cut.limit * (cut.showAll.isOn ? MAX_DRAWN_PAGES : count));
  const content = draw(budget);
  if (!budget.isSpent) return valueBlock(label, value, cut, caption, [content, nothing]);
  if (cut.showAll.isOn) return valueBlock(label, value, cut, caption);
  const showMore = (): void => {
    pages.set(key, count + 1);
    view.redraw();
  };
  const shown = cut.limit * count;
  const line = cutLine(cut, shown, Math.max(shown, toText(value).length), showMore);
  return valueBlock(label, value, cut, caption, [content, line]);
}

const isBranch = (value: Json | undefined): value is Json[] | JsonObject =>
  typeof value === 'object' && value !== null && !isExactNumber(value) && Object.keys(value).length > 0;

/** A data URL, or an image in the form of a content block. */
function imageIn(value: Json | undefined): string | undefined {
  if (typeof value === 'string') return /^data:image\//i.test(value) ? value : undefined;
  const { source, ...block } = asRecord(value);
  const { data, mimeType, mediaType, media_type } = isRecord(source) ? source : block;
  const type = toText(mimeType ?? mediaType ?? media_type);
  return typeof data === 'string' ? imageIn(data) || imageIn(`data:${type};base64,${data}`) : undefined;
}

/** The columns of a list of flat records. */
function columnsOf(value: Json): string[] | undefined {
  if (!Array.isArray(value) || value.length < 2) return undefined;
  const columns = new Set<string>();
  const isRow = (row: Json): boolean =>
    isRecord(row) &&
    isBranch(row) &&
    !imageIn(row) &&
    Object.entries(row).every(([key, cell]) => !isBranch(cell) && columns.add(key).size <= MAX_COLUMNS);
  return value.every(isRow) ? [...columns] : undefined;
}

/** Any value, as an image, text, a table or a tree that folds. */
export function valueView(name: BlockName, given: Json, view: CardView): TemplateResult {
  const { t, images } = view;
  const value = unpacked(given);
  const isStreaming = view.call.status === 'streaming';
  const picture = (src: string): unknown => guardedImage(src, t('image'), images);
  const isImageUrl =
    typeof value === 'string' && /^https?:\/\/[^\s?#]+\.(png|jpe?g|gif|webp|avif)(\?\S*)?$/i.test(value);

  return pagedBlock(name, given, view, (budget) => {
    const leaf = (item: Json | undefined, isLast?: boolean): unknown => {
      const src = imageIn(item);
      if (src && !isStreaming) return picture(src);
      return html`<bdi class=${typeof item === 'string' ? 'string' : 'literal'} ?data-cursor=${isLast}>${budget.take(item === '' ? '""' : toText(item))}</bdi>`;
    };
    const folds = (item: Json | undefined): item is Json[] | JsonObject =>
      isBranch(item) && (isStreaming || !imageIn(item));

    const branch = (item: Json[] | JsonObject, path: string[], isLast: boolean): TemplateResult => {
      const columns = isLast ? undefined : columnsOf(item);
      if (columns) {
        const row = (cells: Json): TemplateResult =>
          html`<tr>${columns.map((column) => html`<td>${leaf(own(cells, column))}</td>`)}</tr>`;
        return html`<table><thead><tr>${columns.map((column) => html`<th>${budget.take(column)}</th>`)}</tr></thead><tbody>${budget.map(item as Json[], row)}</tbody></table>`;
      }
      const keys = Object.keys(item);
      const node = (key: string, index: number): TemplateResult => {
        const child = (item as JsonObject)[key];
        const endsInput = isLast && index === keys.length - 1;
        const label = html`<bdi class="muted">${Array.isArray(item) ? key : budget.take(key)}:</bdi>`;
        if (!folds(child)) return html`<li>${label} ${leaf(child, endsInput)}</li>`;
        const open = view.toggle(JSON.stringify([...path, key]), path.length < OPEN_DEPTH);
        const size = Array.isArray(child) ? `[${child.length}]` : `{${Object.keys(child).length}}`;
        return html`<li><button type="button" aria-expanded=${open.isOn} @click=${open.flip}>${icon('chevron')}${label} <span class="muted">${size}</span></button>${open.isOn ? branch(child, [...path, key], endsInput) : nothing}</li>`;
      };
      return html`<ul>${budget.map(keys, node)}</ul>`;
    };

    if (folds(value)) return branch(value, [name], isStreaming);
    return isImageUrl ? html`${leaf(value)}<div>${picture(value)}</div>` : leaf(value, isStreaming);
  });
}
