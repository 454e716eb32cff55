import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './icons.js';
import type { Toggle } from './disclosure.js';

/** One muted line that opens to more. What is inside is drawn only while it is open. */
export function foldedSection(label: unknown, open: Toggle, content: () => unknown): TemplateResult {
  return html`<div class="fold">
    <button type="button" aria-expanded=${open.isOn} @click=${open.flip}>${label}${icon('chevron')}</button>
    ${open.isOn ? content() : nothing}
  </div>`;
}
