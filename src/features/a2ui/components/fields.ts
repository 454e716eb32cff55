// TextField, DateTimeInput, CheckBox and Slider.
import { live } from 'lit/directives/live.js';
import { asRecord, asString } from '../../../toolkit/core.js';
import { humanise, isImeKey } from '../../../toolkit/messages.js';
import { html, nothing } from '../../../toolkit/ui.js';
import { numberOf, textOf } from '../evaluate.js';
import { numberFormat } from '../formats.js';
import type { Node } from '../tree.js';
import { accessibilityOf, type Component, type Drawing, errorView } from './drawing.js';

/** A longer text would use up the surface's budget, and take its own field away. */
const MAX_LENGTH = 100_000;
const INPUT_TYPES = new Map(Object.entries({ obscured: 'password', number: 'number', date: 'date' }));

type Attribute = string | typeof nothing;

/** What all controls have. Each attribute is `nothing` where it does not apply. */
interface Field {
  id: string;
  label: string;
  name: Attribute;
  description: Attribute;
  invalid: Attribute;
  describedBy: Attribute;
  error: unknown;
}

export function fieldOf(node: Node, { state, context }: Drawing): Field {
  const id = state.idOf(node);
  const label = textOf(node.props.label).trim();
  const accessible = accessibilityOf(node);
  const error = state.errorOf(node, context);
  const dataName = asString(asRecord(node.source.value).path)?.split('/').at(-1);
  return {
    id,
    label,
    name: accessible.label || (label ? nothing : humanise(dataName || node.id)),
    description: accessible.description || nothing,
    invalid: error ? 'true' : nothing,
    describedBy: error ? `${id}-error` : nothing,
    error: errorView(id, error),
  };
}

const labelled = ({ id, label, error }: Field, control: unknown): unknown =>
  html`<div class="a2ui-field">${label ? html`<label for=${id}><bdi>${label}</bdi></label>` : nothing}${control}${error}</div>`;

const inputOf = ({ target }: Event): HTMLInputElement => target as HTMLInputElement;

/** Enter presses the primary button of the field's surface or dialog, if that has exactly one. */
function pressPrimary(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.repeat || isImeKey(event)) return;
  const formOf = (control: Element): Element | null => control.closest('dialog, .a2ui > *');
  const form = formOf(inputOf(event));
  const all = form?.querySelectorAll<HTMLElement>('.a2ui-button.primary:not([aria-haspopup])') ?? [];
  const [button, other] = [...all].filter((one) => formOf(one) === form);
  if (!button || other) return;
  // The press may move focus to a button, which the same key would then press.
  event.preventDefault();
  button.click();
}

function input(node: Node, drawing: Drawing, type: string, [value = '', min, max]: string[]): unknown {
  const field = fieldOf(node, drawing);
  const { id, name, description, invalid, describedBy } = field;
  const hint = textOf(node.props.placeholder) || nothing;
  const handleInput = (event: Event): void => drawing.set(node, 'value', inputOf(event).value);
  // The page's saved passwords are not for a form that an agent wrote.
  const autocomplete = type === 'password' ? 'new-password' : 'off';
  return labelled(
    field,
    node.props.variant === 'longText'
      ? html`<textarea id=${id} dir="auto" maxlength=${MAX_LENGTH} placeholder=${hint} aria-label=${name} aria-description=${description} aria-invalid=${invalid} aria-describedby=${describedBy} .value=${live(value)} @input=${handleInput}></textarea>`
      : html`<input id=${id} type=${type} dir=${type === 'text' && value ? 'auto' : nothing} maxlength=${MAX_LENGTH} autocomplete=${autocomplete} step=${type === 'number' ? 'any' : nothing} min=${min || nothing} max=${max || nothing} placeholder=${hint} aria-label=${name} aria-description=${description} aria-invalid=${invalid} aria-describedby=${describedBy} .value=${live(value)} @input=${handleInput} @keydown=${pressPrimary} />`,
  );
}

export const textField: Component = (node, drawing) =>
  input(node, drawing, INPUT_TYPES.get(textOf(node.props.variant)) ?? 'text', [textOf(node.props.value)]);

export const dateTimeInput: Component = (node, drawing) => {
  const { value, min, max, enableDate, enableTime } = node.props;
  const type = enableTime ? (enableDate ? 'datetime-local' : 'time') : 'date';
  // A time shows as it was written, as `formatDate` shows it.
  const shown = [value, min, max].map((written) => {
    const [, date = '', time = ''] = /^(\d{4,6}-\d\d-\d\d)?[T ]?(\d\d:\d\d)?/.exec(textOf(written)) ?? [];
    return type === 'date' ? date : type === 'time' ? time : date && `${date}T${time || '00:00'}`;
  });
  return input(node, drawing, type, shown);
};

export const checkBox: Component = (node, drawing) => {
  const { id, label, name, description, invalid, describedBy, error } = fieldOf(node, drawing);
  const handleChange = (event: Event): void => drawing.set(node, 'value', inputOf(event).checked);
  return html`<label class="a2ui-tick"><input type="checkbox" id=${id} aria-label=${name} aria-description=${description} aria-invalid=${invalid} aria-describedby=${describedBy} .checked=${live(Boolean(node.props.value))} @change=${handleChange} />${label ? html`<bdi>${label}</bdi>` : nothing}</label>${error}`;
};

export const slider: Component = (node, drawing) => {
  const field = fieldOf(node, drawing);
  const { id, name, description, invalid, describedBy } = field;
  const read = (property: string, fallback: number): number => {
    const number = numberOf(node.props[property]);
    return Number.isFinite(number) ? number : fallback;
  };
  const [min, max] = [read('min', 0), read('max', 100)];
  const value = read('value', min);
  const isWhole = max - min > 1 && [min, max, value].every(Number.isInteger);
  // The step must not change under the user's hand when the value happens to be whole.
  const own = drawing.state.stateOf(node);
  own.step = isWhole ? (own.step ?? 1) : 10 ** Math.min(-1, Math.floor(Math.log10(max - min || 1)) - 2);
  const handleInput = (event: Event): void => drawing.set(node, 'value', inputOf(event).valueAsNumber);
  return labelled(
    field,
    html`<div class="a2ui-slider">
      <input type="range" id=${id} min=${min} max=${max} step=${read('step', Number(own.step))} aria-label=${name} aria-description=${description} aria-invalid=${invalid} aria-describedby=${describedBy} .value=${live(String(value))} @input=${handleInput} />
      <span aria-hidden="true">${numberFormat(drawing.context.t.locale, {}).format(value)}</span>
    </div>`,
  );
};
