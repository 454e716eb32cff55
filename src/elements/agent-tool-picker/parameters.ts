import { html, nothing, type TemplateResult } from 'lit';
import { asRecord, asRecords, asString, type JsonObject, toText } from '../../core/json/json.js';
import type { Translate } from '../../ui/strings/strings.js';
import '../../features/page-tools/strings.js';

/** The values that a schema allows, or else its types. */
function kindOf({ enum: values, type, anyOf, oneOf }: JsonObject): string {
  return [values ?? type ?? asRecords(anyOf ?? oneOf).map((option) => option.type ?? option.const)]
    .flat()
    .map((kind) => toText(kind))
    .filter(Boolean)
    .join(' | ');
}

export function parameterList({ properties, required }: JsonObject, t: Translate): TemplateResult | typeof nothing {
  const rows = Object.entries(asRecord(properties)).map(([name, given]) => {
    const schema = asRecord(given);
    const facts = [kindOf(schema), [required].flat().includes(name) && t('requiredParameter')].filter(Boolean);
    return html`<dt>
        <code>${name}</code> <bdi class="muted">${facts.join(' · ')}</bdi>
      </dt>
      <dd class="muted" dir="auto">${asString(schema.description)}</dd>`;
  });
  return rows.length ? html`<dl part="parameters" aria-label=${t('parameters')}>${rows}</dl>` : nothing;
}
