import { truncate } from '../../../toolkit/messages.js';
import { html, iconButton, nothing } from '../../../toolkit/ui.js';
import type { Composer } from '../composer.js';
import { quoteIcon } from '../icons.js';
import type { Shelf } from '../shelf.js';
import '../strings.js';

const SHOWN_LENGTH = 300;

/** Markdown's form, which every model reads as a quote. */
export const asBlockQuote = (text: string): string => text.replace(/^/gm, '> ').replace(/^> $/gm, '>');

/** The chips of the quotes that go with the next message. */
export function renderQuotes({ host, context }: Composer, quotes: Shelf<string>): unknown {
  const { t, viewState } = context;
  const renderChip = (text: string): unknown => {
    const shown = truncate(text, SHOWN_LENGTH);
    const remove = (): void => {
      quotes.set(quotes.items.filter((other) => other !== text));
      viewState.notify();
      host.focus();
    };
    return html`<li title=${shown}>${quoteIcon}<bdi class="truncate">${shown}</bdi>${iconButton(t('removeQuote'), 'close', remove)}</li>`;
  };
  if (!quotes.items.length) return nothing;
  return html`<ol class="quotes" role="list" aria-label=${t('quotes')}>${quotes.items.map(renderChip)}</ol>`;
}
