import { html, nothing, type TemplateResult } from 'lit';
import { type Json, parseIfJson, toText } from '../../core/json.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { copyButton } from '../../design/copy-button.js';
import { truncate } from '../../design/format.js';
import type { Translate } from '../../design/strings.js';
import type { Toggle } from './disclosure.js';

export interface Cut {
  t: Translate;
  /** Characters on show until the reader asks for all. */
  limit: number;
  showAll: Toggle;
}

/** The text to show, and below it, if that is not all, a line that says so. */
export function cutText(text: string, { t, limit, showAll }: Cut): [string, TemplateResult | typeof nothing] {
  if (showAll.isOn || text.length <= limit) return [text, nothing];
  const counts = { shown: limit.toLocaleString(t.locale), total: text.length.toLocaleString(t.locale) };
  const reveal = (event: Event): void => {
    // The button is about to go, and focus must not go with it.
    const text = (event.currentTarget as Element).parentElement?.previousElementSibling as HTMLElement;
    if (!text.hasAttribute('tabindex')) text.tabIndex = -1;
    text.focus({ preventScroll: true });
    showAll.flip();
  };
  return [
    `${truncate(text, limit)}…`,
    html`<div class="cut"><span>${t('showingPart', counts)}</span><button type="button" class="button" @click=${reveal}>${t('showAll')}</button></div>`,
  ];
}

/** JSON indented for reading, also where it came inside a string, unless parsing would round a number in it. */
function readable(value: Json): string {
  const holdsJson = typeof value === 'string' && /^\s*[{[]/.test(value) && !/\d{16}/.test(value);
  return toText(holdsJson ? parseIfJson(value, DEFAULT_LIMITS.jsonDepth) : value, 2);
}

/** A labelled value that scrolls, with Copy. */
export function valueBlock(label: string, value: Json, cut: Cut, caption?: string): TemplateResult {
  const [text, more] = cutText(readable(value), cut);
  return html`<div class="value">
    <div class="value-head">
      <span>${label}</span><code class="truncate">${caption}</code>${copyButton(cut.t, () => toText(value, 2))}
    </div>
    <pre tabindex="0" role="group" aria-label=${label} dir="ltr">${text}</pre>
    ${more}
  </div>`;
}
