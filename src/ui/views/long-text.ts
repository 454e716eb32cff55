import { html, nothing, type TemplateResult } from 'lit';
import type { PartContext } from '../renderers/message-views.js';
import { truncate } from '../strings/format.js';
import type { Translate } from '../strings/strings.js';
import { partToggle, type Toggle } from './disclosure.js';

export interface Cut {
  t: Translate;
  /** Characters on show until the reader asks for all. */
  limit: number;
  showAll: Toggle;
}

/** How much of one long text in a part's view shows. `name` tells it from the others there. */
export function textCutOf(context: PartContext, name: string): Cut {
  return { t: context.t, limit: context.markdown.limits.toolOutput, showAll: partToggle(context, `all:${name}`) };
}

/** At most this many characters are laid out at once; a line end is the preferred place to split. */
const CHUNK = /[^]{1,20000}$|[^]{10000,20000}\n|[^]{20000}[\uDC00-\uDFFF]?/g;

/** Long text in blocks that the browser lays out only when they come into view. */
export function chunked(text: string, draw: (text: string) => unknown = String): unknown {
  const chunks = text.match(CHUNK) ?? [];
  return chunks.length > 1 ? chunks.map((chunk) => html`<div class="chunk">${draw(chunk)}</div>`) : draw(text);
}

/** The line that says how much of a text shows. It goes directly after that text. */
export function cutLine({ t, showAll }: Cut, shown: number, total: number, showMore?: () => void): TemplateResult {
  const button = (label: string, act: () => void): TemplateResult => {
    const press = (event: Event): void => {
      // The button may be about to go, and focus must not go with it.
      const text = (event.currentTarget as Element).parentElement?.previousElementSibling as HTMLElement;
      if (!text.hasAttribute('tabindex')) text.tabIndex = -1;
      text.focus({ preventScroll: true });
      act();
    };
    return html`<button type="button" class="button" @click=${press}>${label}</button>`;
  };
  return html`<div class="cut"><span>${t('showingPart', { shown, total })}</span>${showMore && button(t('showMore'), showMore)}${button(t('showAll'), showAll.flip)}</div>`;
}

/** The text to show, and below it, if that is not all, a line that says so. */
export function cutText(text: string, cut: Cut): [string, TemplateResult | typeof nothing] {
  if (cut.showAll.isOn || text.length <= cut.limit) return [text, nothing];
  return [`${truncate(text, cut.limit)}…`, cutLine(cut, cut.limit, text.length)];
}
