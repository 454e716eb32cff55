import { html, nothing, type TemplateResult } from 'lit';
import { icon, type IconName } from './icons.js';

/** Without an action it is not `disabled`, which would drop focus when a stepper reaches its end. */
export function iconButton(
  name: string,
  picture: IconName,
  action: (() => void) | undefined,
  isPressed?: boolean,
): TemplateResult {
  return html`<button type="button" class="icon-button" aria-label=${name} title=${name} aria-disabled=${!action} aria-pressed=${isPressed ?? nothing} @click=${action}>${icon(picture)}</button>`;
}
