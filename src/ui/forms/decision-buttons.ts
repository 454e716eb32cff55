import { html, nothing, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import { allows, type Approval } from '../../core/transcript.js';
import type { StringKey, Translate } from '../strings/strings.js';
import { isRepeatClick } from '../element/events.js';
import { focusInCard } from './form-view.js';
import type { ViewState } from '../../session/view-state.js';

export interface Decision {
  t: Translate;
  viewState: ViewState;
  /** Names the request in the view state. */
  key: string;
  approval?: Approval;
  isExpired: boolean;
  isAnswered: boolean;
  answer(answer: Answer): void;
  redraw(): void;
  /** In place of a plain approval, or `false` where there is none to give. */
  approve?: false | ((event: Event) => void);
  /** A quiet button before the others. */
  extra?: [label: string, act: (event: Event) => void];
}

export const replyKeyOf = (key: string): string => `${key}:reply`;

/** A denial, or an answer in place of the tool's, with what the user has typed for it. */
export function typedAnswer({ thread }: ViewState, key: string, isDenial: boolean): Answer | undefined {
  const text = thread.reasons.get(isDenial ? key : replyKeyOf(key))?.trim();
  if (isDenial) return text ? { approved: false, reason: text } : { approved: false };
  return text ? { answer: text } : undefined;
}

/** The answers that a request allows, or the way out of one that is too old for any. */
export function decisionButtons(decision: Decision): TemplateResult {
  const { t, key, approval, extra, viewState, answer, approve = () => answer({ approved: true }) } = decision;
  const { reasons } = viewState.thread;
  const button = (label: string, act: (event: Event) => void, look = ''): TemplateResult =>
    html`<button type="button" class="button ${look}" ?disabled=${decision.isAnswered} @click=${(event: Event) => isRepeatClick(event) || act(event)}>${label}</button>`;
  if (decision.isExpired) {
    return html`<p class="muted">${t('expired')}</p><div class="buttons">${button(t('dismiss'), () => answer({ canceled: true }), 'outlined')}</div>`;
  }
  const sender =
    (isDenial: boolean) =>
    (event: Event): void => {
      event.preventDefault();
      const typed = typedAnswer(viewState, key, isDenial);
      if (typed) answer(typed);
      else focusInCard(event, '.reply');
    };
  /** A link, and the field that it gives way to. */
  const typing = (isDenial: boolean, link: StringKey, label: StringKey): { link?: unknown; field?: unknown } => {
    if (!allows(approval, isDenial ? 'deny' : 'respond')) return {};
    const [id, kind] = isDenial ? [key, 'reason'] : [replyKeyOf(key), 'reply'];
    const open = (event: Event): void => {
      reasons.set(id, '');
      decision.redraw();
      focusInCard(event, `.${kind}`);
    };
    const keep = ({ target }: Event): unknown => reasons.set(id, (target as HTMLInputElement).value);
    return reasons.has(id)
      ? {
          field: html`<form @submit=${sender(isDenial)}><div class="field"><label for=${id}>${t(label)}</label><input id=${id} class=${kind} dir="auto" autocomplete="off" .value=${reasons.get(id)} @input=${keep} /></div></form>`,
        }
      : { link: html`<button type="button" class="link" @click=${open}>${t(link)}</button>` };
  };
  const reason = typing(true, 'addReason', 'reason');
  const reply = typing(false, 'respondInstead', 'answer');
  return html`${reason.field}${reply.field}
    <div class="foot">
      ${reason.link}${reply.link}
      <div class="buttons" part="buttons">
        ${extra && button(...extra)}${allows(approval, 'deny') ? button(t('deny'), sender(true), 'outlined') : nothing}${reply.field && button(t('submit'), sender(false), 'outlined')}${approve ? button(t('approve'), approve, 'primary') : nothing}
      </div>
    </div>`;
}
