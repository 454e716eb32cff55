import { html, nothing, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import type { Translate } from '../../design/strings.js';
import { isRepeatClick } from './events.js';
import { focusInCard } from './form-view.js';
import type { ViewState } from './view-state.js';

export interface Decision {
  t: Translate;
  viewState: ViewState;
  /** Names the request in the view state. */
  key: string;
  isExpired: boolean;
  isAnswered: boolean;
  answer(answer: Answer): void;
  redraw(): void;
  /** In place of a plain approval. */
  approve?(event: Event): void;
  /** A quiet button before the others. */
  extra?: [label: string, act: (event: Event) => void];
}

/** Deny, with a reason if the user wants, and Approve; or the way out of a request that is too old for either. */
export function decisionButtons(decision: Decision): TemplateResult {
  const { t, key, extra, answer, approve = () => answer({ approved: true }) } = decision;
  const { reasons } = decision.viewState.thread;
  const button = (label: string, act: (event: Event) => void, look = ''): TemplateResult =>
    html`<button type="button" class="button ${look}" ?disabled=${decision.isAnswered} @click=${(event: Event) => isRepeatClick(event) || act(event)}>${label}</button>`;
  if (decision.isExpired) {
    return html`<p class="muted">${t('expired')}</p><div class="buttons">${button(t('dismiss'), () => answer({ canceled: true }), 'outlined')}</div>`;
  }
  const deny = (event: Event): void => {
    event.preventDefault();
    const reason = reasons.get(key)?.trim();
    answer(reason ? { approved: false, reason } : { approved: false });
  };
  const addReason = (event: Event): void => {
    reasons.set(key, '');
    decision.redraw();
    focusInCard(event, '.reason');
  };
  const keep = ({ target }: Event): unknown => reasons.set(key, (target as HTMLInputElement).value);
  const hasReason = reasons.has(key);
  return html`${hasReason ? html`<form @submit=${deny}><div class="field"><label for=${key}>${t('reason')}</label><input id=${key} class="reason" dir="auto" autocomplete="off" .value=${reasons.get(key)} @input=${keep} /></div></form>` : nothing}
    <div class="foot">
      ${hasReason ? nothing : html`<button type="button" class="link" @click=${addReason}>${t('addReason')}</button>`}
      <div class="buttons" part="buttons">
        ${extra && button(...extra)}${button(t('deny'), deny, 'outlined')}${button(t('approve'), approve, 'primary')}
      </div>
    </div>`;
}
