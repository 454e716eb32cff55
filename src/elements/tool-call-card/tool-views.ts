import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../core/json/json.js';
import { exactInput } from '../../core/json/exact-input.js';
import { MAX_RESULTS, readSearchResults, type SearchResult } from '../../features/sources/search-results.js';
import type { ToolPart } from '../../core/transcript.js';
import { hostOf } from '../../security/url-policy.js';
import type { CardView } from './card-view.js';
import { fieldLabel } from './field-labels.js';
import { inputRows, type Row, rowsOf } from './input-rows.js';
import { isMcpResult, mcpResult } from './mcp-result.js';
import { type Budget, pagedBlock, valueView } from './value-view.js';

export type ToolView = (view: CardView) => unknown;

/** The original has the numbers that parsing would round. */
const outputOf = ({ output, outputText, inPage }: ToolPart): Json | undefined =>
  inPage ? output : (outputText ?? output);

function resultView(view: CardView): unknown {
  if (isMcpResult(view.call.output)) return mcpResult(view.call.output, view);
  const output = outputOf(view.call);
  return output === undefined ? nothing : valueView('result', output, view);
}

export const defaultView: ToolView = (view) =>
  html`${valueView('input', view.call.inputText ?? view.call.input ?? {}, view)}${resultView(view)}`;

function resultCard({ number, title, url, summary, site, date }: SearchResult, budget: Budget): TemplateResult {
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

const searchView: ToolView = (view) => {
  const { call, t } = view;
  const output = outputOf(call);
  const results = readSearchResults(call.output);
  if (output !== undefined && !results) return defaultView(view);
  const draw = (budget: Budget): TemplateResult => {
    // Any further results are behind Show all.
    budget.isSpent = results?.length === MAX_RESULTS;
    return results?.length
      ? html`<ol part="results" class="hits" role="list">${budget.map(results, (result) => resultCard(result, budget))}</ol>`
      : html`<p class="muted">${t('noResults')}</p>`;
  };
  const rows = rowsOf(exactInput(call), view).map(([name, value]): Row => [
    name,
    value,
    fieldLabel('web_search', name, t),
  ]);
  return html`${inputRows(rows, view)}${output === undefined ? nothing : pagedBlock('result', output, view, draw)}`;
};

const mailView: ToolView = (view) => {
  const rows = rowsOf(exactInput(view.call), view).map(([name, value]): Row => {
    const isList = Array.isArray(value) && value.length && value.every((item) => typeof item === 'string');
    return [name, isList ? value.join(', ') : value, fieldLabel('send_mail', name, view.t)];
  });
  return html`${inputRows(rows, view)}${resultView(view)}`;
};

export const BUILT_IN_VIEWS = new Map<unknown, ToolView>([
  ['web_search', searchView],
  ['send_mail', mailView],
]);
