import { html, nothing, type TemplateResult } from 'lit';
import { asRecord, isRecord, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import {
  guardedImage,
  isExactNumber,
  pagedBlock,
  type PartContext,
  partToggle,
  unpackJson,
} from '../../toolkit/messages.js';
import { icon } from '../../toolkit/ui.js';

const MAX_COLUMNS = 12;
/** Levels that start open. */
const OPEN_DEPTH = 6;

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
export function valueView(
  name: 'input' | 'result' | 'details',
  given: Json,
  context: PartContext,
  { caption, isStreaming = false }: { caption?: string; isStreaming?: boolean } = {},
): TemplateResult {
  const { t, markdown } = context;
  const value = unpackJson(given);
  const picture = (src: string): unknown => guardedImage(src, t('image'), markdown);
  const isImageUrl =
    typeof value === 'string' && /^https?:\/\/[^\s?#]+\.(png|jpe?g|gif|webp|avif)(\?\S*)?$/i.test(value);

  const draw: Parameters<typeof pagedBlock>[3] = (budget) => {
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
        const row = (cells: JsonObject): TemplateResult =>
          html`<tr>${columns.map((column) => html`<td>${leaf(Object.hasOwn(cells, column) ? cells[column] : undefined)}</td>`)}</tr>`;
        return html`<table><thead><tr>${columns.map((column) => html`<th>${budget.take(column)}</th>`)}</tr></thead><tbody>${budget.map(item as JsonObject[], row)}</tbody></table>`;
      }
      const keys = Object.keys(item);
      const node = (key: string, index: number): TemplateResult => {
        const child = (item as JsonObject)[key];
        const endsInput = isLast && index === keys.length - 1;
        const label = html`<bdi class="muted">${Array.isArray(item) ? key : budget.take(key)}:</bdi>`;
        if (!folds(child)) return html`<li>${label} ${leaf(child, endsInput)}</li>`;
        const open = partToggle(context, JSON.stringify([...path, key]), path.length < OPEN_DEPTH);
        const size = Array.isArray(child) ? `[${child.length}]` : `{${Object.keys(child).length}}`;
        return html`<li><button type="button" aria-expanded=${open.isOn} @click=${open.flip}>${icon('chevron')}${label} <span class="muted">${size}</span></button>${open.isOn ? branch(child, [...path, key], endsInput) : nothing}</li>`;
      };
      return html`<ul>${budget.map(keys, node)}</ul>`;
    };

    if (folds(value)) return branch(value, [name], isStreaming);
    return isImageUrl ? html`${leaf(value)}<div>${picture(value)}</div>` : leaf(value, isStreaming);
  };
  return pagedBlock(name, given, context, draw, caption);
}
