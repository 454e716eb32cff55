import { html, nothing, type TemplateResult } from 'lit';
import { isRecord, type Json, toText } from '../../core/json.js';
import type { Translate } from '../../design/strings.js';
import { type Cut, cutText } from '../shared/long-text.js';

// Joiners and variation selectors are left alone inside emoji and the scripts that are spelled with them.
const INVISIBLE =
  /((?![\n\t]|\r\n|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{sc=Arabic}\p{Mn}])[\u200C\u200D]|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

/** Text with each character that is invisible, or that reorders its neighbours, shown as its code point. */
export function revealed(text: string): unknown[] {
  return text.split(INVISIBLE).map((piece, index) => {
    const code = (piece.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return index % 2 ? html`<mark>U+${code}</mark>` : piece;
  });
}

/** The whole input as rows of label and value. `cutFor` gives each row its own `Show all`. */
export function inputRows(input: Json | undefined, t: Translate, cutFor: (name: string) => Cut): TemplateResult {
  const rows = isRecord(input) ? Object.entries(input) : input === undefined ? [] : [[t('input'), input] as const];
  if (!rows.length) return html`<p class="muted">${t('noInput')}</p>`;
  return html`<dl part="input">
    ${rows.map(([name, value]) => {
      const [text, more] = cutText(value === '' ? '""' : toText(value, 2), cutFor(name));
      const isCode = typeof value !== 'string';
      return html`<dt>${revealed(name)}</dt><dd><div class=${isCode ? 'code' : nothing} dir=${isCode ? 'ltr' : 'auto'}>${revealed(text)}</div>${more}</dd>`;
    })}
  </dl>`;
}
