import { html, type TemplateResult } from 'lit';

const LINE_PX = 26;

/** Holds the room of some lines while a view loads. */
export function placeholder(lines: number): TemplateResult {
  // A strict page policy refuses a style attribute, but not this.
  return html`<div aria-busy="true" .style=${`height:${lines * LINE_PX}px;border-radius:inherit;background:var(--_surface)`}></div>`;
}
