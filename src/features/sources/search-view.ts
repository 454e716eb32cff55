import { html, nothing, type TemplateResult } from 'lit';
import {
  type CharacterBudget,
  exactOutput,
  hostOf,
  inputRows,
  inputStyles,
  pagedBlock,
  type ToolDetails,
} from '../../toolkit/messages.js';
import { MAX_RESULTS, readSearchResults, type SearchResult } from './search-results.js';
import { styles } from './search-view.styles.js';
import './strings.js';

function resultCard(
  { number, title, url, summary, site, date }: SearchResult,
  budget: CharacterBudget,
): TemplateResult {
  const host = url && hostOf(url);
  const heading = budget.take(title ?? url);
  // The host always shows, since the site's name is only what the page calls itself.
  const facts = [...new Set([site, host || (title && url), date?.replace(/T\d\d:.*/, '')])].filter(Boolean);
  return html`<li class="hit">
    ${number === undefined ? nothing : html`<span class="muted">[${number}]</span>`}
    ${host ? html`<a href=${url} target="_blank" rel="noopener noreferrer" dir="auto">${heading}</a>` : html`<bdi>${heading}</bdi>`}
    <small class="muted">${budget.take(facts.join(' · '))}</small>
    <p dir="auto">${budget.take(summary)}</p>
  </li>`;
}

const labelOf: ToolDetails['labelOf'] = (field, t) => (/^(q|query)$/i.test(field) ? t('searchQuery') : undefined);

export default {
  styles: [inputStyles, styles],
  labelOf,
  render(call, context) {
    const output = exactOutput(call);
    const results = readSearchResults(call.output);
    if (output !== undefined && !results) return undefined;
    const draw = (budget: CharacterBudget): TemplateResult => {
      // Any further results are behind Show all.
      budget.isSpent = results?.length === MAX_RESULTS;
      return results?.length
        ? html`<ol part="results" class="hits" role="list">${budget.map(results, (result) => resultCard(result, budget))}</ol>`
        : html`<p class="muted">${context.t('noResults')}</p>`;
    };
    return html`${inputRows(call, context, labelOf)}${output === undefined ? nothing : pagedBlock('result', output, context, draw)}`;
  },
} satisfies ToolDetails;
