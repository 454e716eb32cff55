import { html, nothing, type TemplateResult } from 'lit';
import { isRecord, type Json } from '../../core/json/json.js';
import { chunked, cutText } from '../../ui/views/long-text.js';
import { revealed } from '../../ui/views/revealed.js';
import type { CardView } from './card-view.js';

/** An input with more properties shows as one row of JSON. */
const MAX_ROWS = 100;

/** Text that would pass for another without quotes: blank, one line with space at an end, or in quotes itself. */
const isAmbiguous = (text: string): boolean =>
  !text.trim() || (!text.includes('\n') && text !== text.trim()) || /^".*"$/s.test(text);

export type Row = [name: string, value: Json | undefined, label?: string];

export function rowsOf(input: Json | undefined, { t }: CardView): Row[] {
  const rows = isRecord(input) ? Object.entries(input) : undefined;
  return rows && rows.length <= MAX_ROWS ? rows : input === undefined ? [] : [[t('input'), input]];
}

/** Rows of label and value. Each has its own `Show all`, so that a long one hides no other. */
export function inputRows(rows: Row[], view: CardView): TemplateResult {
  const isStreaming = view.call.status === 'streaming';
  if (!rows.length)
    return html`<p class="muted" ?data-cursor=${isStreaming}>${isStreaming ? '' : view.t('noInput')}</p>`;
  return html`<dl part="input">
    ${rows.map(([name, value, label = name], index) => {
      const hasCursor = isStreaming && index === rows.length - 1;
      const isCode = typeof value !== 'string' || (!hasCursor && isAmbiguous(value));
      const [text, more] = cutText(isCode ? (JSON.stringify(value, null, 2) ?? '') : value, view.cut(`input.${name}`));
      return html`<dt>${revealed(label)}</dt><dd><div class=${isCode ? 'code' : nothing} dir=${isCode ? 'ltr' : 'auto'} ?data-cursor=${hasCursor}>${chunked(text, revealed)}</div>${more}</dd>`;
    })}
  </dl>`;
}
