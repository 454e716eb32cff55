import { html, nothing, type TemplateResult } from 'lit';
import type { Translate } from '../../ui/strings/strings.js';
import type { ThreadSearch } from './thread-search.js';
import '../../features/history/strings.js';

interface Counts {
  shown: number;
  total: number;
  /** The list is loading, or could not be loaded, so no rows does not mean no conversations. */
  isUnknown: boolean;
}

function statusOf(
  { query, progress, hasGaps }: ThreadSearch,
  { shown, total, isUnknown }: Counts,
  t: Translate,
): string {
  if (progress !== undefined) return t('searching');
  if (hasGaps) return t('searchIncomplete');
  if (!shown) return isUnknown ? '' : t(query ? 'logNoMatch' : 'noThreads');
  return query && t('threadMatches', { count: shown.toLocaleString(t.locale), total: total.toLocaleString(t.locale) });
}

/** The line below the rows: the progress of a search, or why there are no rows. */
export function renderStatus(search: ThreadSearch, counts: Counts, t: Translate): TemplateResult {
  const status = statusOf(search, counts, t);
  return html`<div class="state">
    <div role="status">${status ? html`<p class="empty">${status}</p>` : nothing}</div>
    ${search.progress === undefined ? nothing : html`<progress aria-hidden="true" value=${search.progress}></progress>`}
  </div>`;
}

/** Says what went wrong, beside a button that mends or dismisses it. */
export const renderAlert = (text: string, button: TemplateResult): TemplateResult =>
  html`<p part="notice" role="alert"><span>${text}</span>${button}</p>`;
