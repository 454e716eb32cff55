// Controls for the values that nobody should have to type as JSON or in ISO 8601. They keep that text in the draft.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { asRecord, asString, type Json } from '../../toolkit/core.js';
import { humanise, revealInvisibles } from '../../toolkit/messages.js';
import { type Field, fieldsFor } from './form-fields.js';
import type { Form } from './form-model.js';
import type { FormPlace } from './form-view.js';

const MINUTE_MS = 60_000;

/** A moment as the clock of the user's time zone shows it. */
function localTimeOf(text: string): string {
  const date = new Date(text);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/** A group of boxes for a list of choices, or the browser's picker for a date. It gives nothing for any other field. */
export function renderPicker(field: Field, id: string, form: Form, place: FormPlace): TemplateResult | undefined {
  const { name, schema, kind, initial, isRequired } = field;
  const { draft, errors } = form;
  const text = draft.texts.get(name) ?? initial;
  const error = draft.isChecked || draft.texts.has(name) ? errors.get(name) : undefined;
  const label = revealInvisibles(asString(schema.title) || humanise(name ?? place.label));
  const notes = html`<small id="${id}-notes">${asString(schema.description)}<span class="invalid">${error}</span></small>`;
  const keep = (entered: string): void => {
    draft.texts.set(name, entered);
    place.redraw();
  };

  if (kind === 'string' && (schema.format === 'date' || schema.format === 'date-time')) {
    const hasTime = schema.format === 'date-time';
    const handleInput = ({ target: { value } }: { target: HTMLInputElement }): void =>
      keep(hasTime ? (new Date(value).toJSON() ?? value) : value);
    // Setting the value, even to the same, would clear a date that is half typed. The attribute only starts it.
    return html`<div class="field">
      <label for=${id}>${label}</label>
      <input id=${id} type=${hasTime ? 'datetime-local' : 'date'} aria-required=${isRequired} aria-invalid=${Boolean(error)} aria-describedby="${id}-notes" value=${hasTime ? localTimeOf(text) : text} @input=${handleInput} />${notes}
    </div>`;
  }

  const choices = schema.type === 'array' ? fieldsFor(asRecord(schema.items), undefined)[0] : undefined;
  if (choices?.kind !== 'choice' || choices.name !== undefined) return undefined;
  const chosen = [text ? (JSON.parse(text) as Json) : []].flat();
  const flip = (flipped: Json | undefined): void => {
    const values = choices.choices
      .map(({ value = null }) => value)
      .filter((value) => chosen.includes(value) !== (value === flipped));
    // Leaving the field out would bring its default back.
    keep(values.length || isRequired || initial ? JSON.stringify(values) : '');
  };
  return html`<div class="field" role="group" aria-labelledby=${id} aria-describedby="${id}-notes">
    <span id=${id} class="legend">${label}</span>
    ${choices.choices.map(({ value = null, label }) => html`<label class="tick"><input type="checkbox" aria-invalid=${Boolean(error)} .checked=${live(chosen.includes(value))} @change=${() => flip(value)} /><bdi>${revealInvisibles(label)}</bdi></label>`)}${notes}
  </div>`;
}
