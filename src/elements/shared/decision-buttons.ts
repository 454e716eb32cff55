import { html, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import type { Translate } from '../../design/strings.js';
import { isRepeatClick } from './events.js';

export interface Decision {
  t: Translate;
  isExpired: boolean;
  isAnswered: boolean;
  answer(answer: Answer): void;
}

/** Deny and Approve, or the way out of a request that is too old for either. */
export function decisionButtons({ t, isExpired, isAnswered, answer }: Decision): TemplateResult {
  const button = (label: string, look: string, given: Answer): TemplateResult =>
    html`<button type="button" class="button ${look}" ?disabled=${isAnswered} @click=${(event: Event) => isRepeatClick(event) || answer(given)}>${label}</button>`;
  if (isExpired) {
    return html`<p class="muted">${t('expired')}</p><div class="buttons">${button(t('dismiss'), 'outlined', { canceled: true })}</div>`;
  }
  return html`<div class="buttons" part="buttons">
    ${button(t('deny'), 'outlined', { approved: false })}${button(t('approve'), 'primary', { approved: true })}
  </div>`;
}
