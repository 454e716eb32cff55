import { live } from 'lit/directives/live.js';
import { html, icon, nothing } from '../../../toolkit/ui.js';
import { numberOf, textOf } from '../evaluate.js';
import '../strings.js';
import { optionsOf } from '../tree.js';
import type { Component } from './drawing.js';
import { fieldOf } from './fields.js';

export const choicePicker: Component = (node, drawing) => {
  const { t, redraw } = drawing.context;
  const { id, label, name, description, describedBy, invalid, error } = fieldOf(node, drawing);
  const { variant, displayStyle, filterable, maxAllowedSelections, selections } = node.props;
  const most = numberOf(maxAllowedSelections);
  const isMultiple = variant ? variant === 'multipleSelection' : most > 1 || (selections !== undefined && most !== 1);
  const isChips = displayStyle === 'chips';
  const chosen = new Set([node.props.value ?? []].flat().map(textOf));
  const own = drawing.state.stateOf(node);
  const filter = String(own.filter ?? '');
  const wanted = filter.trim().toLowerCase();
  const options = optionsOf(node.props).filter(({ text }) => text.toLowerCase().includes(wanted));

  const choose = (value: string): void => {
    const others = isMultiple ? [...chosen].filter((other) => other && other !== value) : [];
    drawing.set(node, 'value', isMultiple && chosen.has(value) ? others : [...others, value]);
  };
  const handleFilter = ({ target }: Event): void => {
    own.filter = (target as HTMLInputElement).value;
    redraw();
  };
  const drawOption = ({ value, text }: (typeof options)[number], index: number): unknown => {
    const isChosen = chosen.has(value);
    return html`<label class=${isChips ? 'a2ui-chip' : 'a2ui-tick'}><input type=${isMultiple ? 'checkbox' : 'radio'} name=${id} id=${index ? `${id}-${index}` : id} aria-invalid=${isMultiple ? invalid : nothing} ?disabled=${isMultiple && !isChosen && chosen.size >= most} .checked=${live(isChosen)} @change=${() => choose(value)} />${isChips && isChosen ? icon('check') : nothing}<bdi>${text}</bdi></label>`;
  };
  return html`<fieldset class="a2ui-field" role=${isMultiple ? nothing : 'radiogroup'} aria-label=${name} aria-description=${description} aria-invalid=${isMultiple ? nothing : invalid} aria-describedby=${describedBy}>
    ${label ? html`<legend><bdi>${label}</bdi></legend>` : nothing}
    ${filterable ? html`<input type="search" id="${id}-filter" aria-label=${t('a2uiFilter')} placeholder=${t('a2uiFilter')} .value=${live(filter)} @input=${handleFilter} />` : nothing}
    <div class="a2ui-options" ?data-chips=${isChips}>${options.map(drawOption)}</div>
    ${wanted && !options.length ? html`<span class="muted" role="status">${t('a2uiNoOptions')}</span>` : nothing}${error}
  </fieldset>`;
};
