import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { asString, toText } from '../../toolkit/core.js';
import { humanise, invisiblesIn, revealInvisibles } from '../../toolkit/messages.js';
import type { Translate } from '../../toolkit/ui.js';
import type { Field } from './form-fields.js';
import type { Form } from './form-model.js';
import './strings.js';

export interface FormPlace {
  t: Translate;
  /** Unique in the shadow root. */
  id: string;
  /** The label of a field that holds the whole value. */
  label: string;
  /** The label of a field whose schema has no title. */
  labelOf?(name: string): string | undefined;
  redraw(): void;
}

const LONG_TEXT = /\n|.{60}/;
const PROSE_NAME = /body|content|message|text|description|comment|note/i;

export function renderField(field: Field, id: string, { draft, errors }: Form, place: FormPlace): TemplateResult {
  const { name, schema, kind, isRequired, initial } = field;
  const { t } = place;
  const text = draft.texts.get(name) ?? initial;
  const error = draft.isChecked || draft.texts.has(name) ? errors.get(name) : undefined;
  const isInvalid = Boolean(error);
  const codes = invisiblesIn(text);
  const hint = [asString(schema.description), codes && t('invisibles', { codes })].filter(Boolean).join(' ');
  const notes = `${id}-notes`;
  const keep = ({ target }: Event): void => {
    const { checked, value } = target as HTMLInputElement;
    draft.texts.set(name, kind === 'boolean' ? String(checked) : value);
    place.redraw();
  };
  const control = (): TemplateResult => {
    if (kind === 'boolean')
      return html`<input id=${id} type="checkbox" aria-invalid=${isInvalid} aria-describedby=${notes} .checked=${live(text === 'true')} />`;
    if (kind === 'choice') {
      const options = ['', ...field.choices.map(({ label }) => label)].map(
        (label) => html`<option value=${label} .selected=${live(label === text)}>${label}</option>`,
      );
      return html`<select id=${id} aria-required=${isRequired} aria-invalid=${isInvalid} aria-describedby=${notes} @change=${keep}>${options}</select>`;
    }
    const isCode = kind === 'json';
    return isCode || (kind === 'string' && (LONG_TEXT.test(initial) || PROSE_NAME.test(name ?? '')))
      ? html`<textarea id=${id} aria-required=${isRequired} aria-invalid=${isInvalid} aria-describedby=${notes} dir=${isCode ? 'ltr' : 'auto'} spellcheck=${!isCode} .value=${live(text)}></textarea>`
      : html`<input id=${id} aria-required=${isRequired} aria-invalid=${isInvalid} aria-describedby=${notes} dir="auto" autocomplete="off" placeholder=${toText(schema.default ?? '')} .value=${live(text)} />`;
  };
  return html`<div class="field" data-kind=${kind} @input=${keep}>
    <label for=${id}>${revealInvisibles(asString(schema.title) || place.labelOf?.(name ?? '') || humanise(name ?? place.label))}</label>${control()}
    <small id=${notes}>${hint}<span class="invalid">${error}</span></small>
  </div>`;
}

/** The fields of a form with their errors, and the switch between them and raw JSON. */
export function renderFields(form: Form, place: FormPlace): TemplateResult {
  const { draft, fields, errors, value } = form;
  const hasNames = fields[0]?.name !== undefined;
  const flip = (event: Event): void => {
    // What cannot be read would be lost on the way.
    if (value === undefined) return void validate(form, event, place.redraw);
    Object.assign(draft, { base: value, isRaw: !draft.isRaw }).texts.clear();
    place.redraw();
  };
  return html`${fields.map((field, index) => renderField(field, `${place.id}-${index}`, form, place))}
    ${hasNames && draft.isChecked && errors.has(undefined) ? html`<p class="invalid" role="alert">${errors.get(undefined)}</p>` : nothing}
    ${hasNames || draft.isRaw ? html`<button type="button" class="link" @click=${flip}>${place.t(draft.isRaw ? 'asFields' : 'asJson')}</button>` : nothing}`;
}

/** Focuses something in the card that an event came from, once that is drawn again. */
export function focusInCard({ target }: Event, selector: string): void {
  const card = (target as Element).closest('.card');
  // The redraw was queued before this, so it has happened by then.
  queueMicrotask(() => {
    const field = card?.querySelector<HTMLElement>(selector);
    // WebKit scrolls to a focused field later, and without its margin.
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'nearest' });
  });
}

/** Whether a form may be sent. If not, it shows every error, and focus goes to the first. */
export function validate({ draft, errors }: Form, event: Event | undefined, redraw: () => void): boolean {
  if (!errors.size) return true;
  draft.isChecked = true;
  redraw();
  if (event) focusInCard(event, '[aria-invalid=true]');
  return false;
}
