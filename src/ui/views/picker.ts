import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { icon } from './icons.js';

export interface PickerOptions {
  name: string;
  options: readonly { id: string; label: string; description?: string }[];
  value: unknown;
  choose(id: string): void;
  isDisabled?: boolean;
  part?: string;
}

/** A quiet `select` for the composer's row of controls. It needs `pickerStyles`. */
export function picker({ name, options, value, choose, isDisabled, part }: PickerOptions): TemplateResult {
  const handleChange = ({ target }: { target: HTMLSelectElement }): void => choose(target.value);
  return html`<span class="picker">
    <select part=${part ?? nothing} class="button" aria-label=${name} title=${name} ?disabled=${isDisabled} @change=${handleChange}>
      ${options.map(({ id, label, description }) => html`<option value=${id} title=${description ?? nothing} .selected=${live(id === value)}>${label}</option>`)}
    </select>
    ${icon('chevron')}
  </span>`;
}

/** The styles of `picker`. */
export const pickerStyles = css`
    .picker {
      position: relative;
      display: inline-flex;
      align-items: center;
      min-inline-size: 0;
      color: var(--_text-muted);
    }
    .picker select {
      appearance: none;
      field-sizing: content;
      max-inline-size: min(14em, 100%);
      padding-inline: var(--_space-2) var(--_space-5);
      color: inherit;
      background: none;
      cursor: pointer;
      font-weight: inherit;
      text-overflow: ellipsis;
    }
    .picker select:disabled {
      cursor: default;
    }
    .picker select:disabled + .icon-chevron {
      color: var(--_border-strong);
    }
    .picker option {
      color: CanvasText;
      background: Canvas;
    }
    .picker > .icon-chevron:nth-child(2) {
      position: absolute;
      inset-inline-end: var(--_space-1);
      rotate: 90deg;
      scale: none;
      pointer-events: none;
    }
`;
