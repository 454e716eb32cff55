import { html, nothing, type TemplateResult } from 'lit';
import { isRecord, type Json } from '../../core/json/json.js';
import { exactInput } from '../../core/json/exact-input.js';
import type { ToolPart } from '../../core/transcript.js';
import type { PartContext, ToolDetails } from '../renderers/message-views.js';
import { chunked, textCutOf, cutText } from './long-text.js';
import { revealInvisibles } from './revealed.js';

/** An input with more properties shows as one row of JSON. */
const MAX_ROWS = 100;

/** Text that would pass for another without quotes: blank, one line with space at an end, or in quotes itself. */
const isAmbiguous = (text: string): boolean =>
  !text.trim() || (!text.includes('\n') && text !== text.trim()) || /^".*"$/s.test(text);

/** Every field of a call's input, with its label. Each has its own `Show all`, so that a long one hides no other. */
export function inputRows(
  call: ToolPart,
  context: PartContext,
  labelOf?: ToolDetails['labelOf'],
  format = (value: Json | undefined): Json | undefined => value,
): TemplateResult {
  const { t } = context;
  const input = exactInput(call);
  const fields = isRecord(input) ? Object.entries(input) : undefined;
  const whole: [string, Json | undefined][] = input === undefined ? [] : [[t('input'), input]];
  const rows = fields && fields.length <= MAX_ROWS ? fields : whole;
  const isStreaming = call.status === 'streaming';
  if (!rows.length) return html`<p class="muted" ?data-cursor=${isStreaming}>${isStreaming ? '' : t('noInput')}</p>`;
  return html`<dl part="input">
    ${rows.map(([name, given], index) => {
      const value = format(given);
      const hasCursor = isStreaming && index === rows.length - 1;
      const isCode = typeof value !== 'string' || (!hasCursor && isAmbiguous(value));
      const [text, more] = cutText(
        isCode ? (JSON.stringify(value, null, 2) ?? '') : value,
        textCutOf(context, `input.${name}`),
      );
      return html`<dt>${revealInvisibles(labelOf?.(name, t) ?? name)}</dt><dd><div class=${isCode ? 'code' : nothing} dir=${isCode ? 'ltr' : 'auto'} translate=${isCode ? 'no' : nothing} ?data-cursor=${hasCursor}>${chunked(text, revealInvisibles)}</div>${more}</dd>`;
    })}
  </dl>`;
}
