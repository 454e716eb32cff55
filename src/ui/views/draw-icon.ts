import { html, type TemplateResult } from 'lit';

// These two are apart from the other icons, because a closed launcher needs no more.
export const CHAT_PATH = 'M4 2.5h8a2 2 0 0 1 2 2V10a2 2 0 0 1-2 2H7.5L4 14.5V12a2 2 0 0 1-2-2V4.5a2 2 0 0 1 2-2';
export const SPINNER_PATH = 'M14.25 8A6.25 6.25 0 1 1 8 1.75';

/** A decorative icon from one path on a 16 px grid. The control around it carries the name. */
export function drawIcon(name: string, path: string): TemplateResult {
  return html`<svg class="icon icon-${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${path}></path></svg>`;
}
