import { html, nothing, type TemplateResult } from 'lit';
import type { Part } from '../../toolkit/core.js';
import { foldedSection, formatList, partToggle, type Services } from '../../toolkit/messages.js';
import { icon, type Translate } from '../../toolkit/ui.js';
import { renderMarker } from './citations.js';
import { citationStyles } from './citations.styles.js';
import { sourceView } from './source-views.js';
import { sourceStyles } from './source.styles.js';
import { type AnswerSources, numberSources, type Source } from './sources.js';
import './strings.js';

const numbered = new WeakMap<readonly Part[], AnswerSources>();

function sourcesOf(parts: readonly Part[]): AnswerSources {
  const sources = numbered.get(parts) ?? numberSources(parts);
  numbered.set(parts, sources);
  return sources;
}

function renderList({ list, cited }: AnswerSources, t: Translate, openAll?: () => void): TemplateResult {
  const numbers = new Map<Source, string[]>();
  for (const [number, source] of cited)
    numbers.set(source, [...(numbers.get(source) ?? []), number.toLocaleString(t.locale)]);
  return html`<ol part="sources" class="sources" role="list">
    ${list.map((source) => html`<li>${sourceView({ ...source, snippet: undefined }, formatList(t, numbers.get(source) ?? [], { style: 'narrow' }))}</li>`)}
  </ol>
  ${openAll ? html`<button type="button" @click=${openAll}>${t('allSources')}${icon('chevron')}</button>` : nothing}`;
}

export default {
  styles: [sourceStyles, citationStyles],
  renderCitation: (marker, parts, t) => renderMarker(marker, sourcesOf(parts), t),
  render({ parts, openAll }, context) {
    const { t } = context;
    const sources = sourcesOf(parts);
    const count = sources.list.length;
    if (!count) return nothing;
    return foldedSection(t('sources', { count }), partToggle(context, 'sources'), () =>
      renderList(sources, t, openAll),
    );
  },
} satisfies Services['sources'];
