import { html, nothing, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import { asRecord, isRecord, toText } from '../../core/json.js';
import type { QuestionPart } from '../../core/transcript.js';
import { humanise } from '../../design/format.js';
import { statusIcon } from '../../design/status.js';
import { decisionButtons } from '../shared/decision-buttons.js';
import { answerFrom, type Field, fieldsFor, isYesOrNo, readField } from './question-fields.js';
import type { MessageView } from './view-context.js';

type Control = HTMLInputElement | HTMLSelectElement;

function renderField(
  field: Field,
  text: string,
  store: (text: string) => void,
  { markdown: { t } }: MessageView,
): TemplateResult {
  const { kind, choices, isRequired } = field;
  const label = html`<bdi>${humanise(field.label ?? t('answer'))}</bdi>`;
  const keep = (event: Event): void => {
    const control = event.target as Control;
    const entered = kind === 'boolean' ? String((control as HTMLInputElement).checked) : control.value;
    store(entered);
    try {
      readField(field, entered);
      control.setCustomValidity('');
    } catch {
      control.setCustomValidity(t('invalidJson'));
    }
  };
  if (kind === 'boolean')
    return html`<label class="tick"><input type="checkbox" .checked=${text === 'true'} @input=${keep} />${label}</label>`;
  if (kind === 'choice') {
    const options = ['', ...choices.map((choice) => toText(choice))].map(
      (choice) => html`<option value=${choice} ?selected=${choice === text}>${choice}</option>`,
    );
    return html`<label>${label}<select ?required=${isRequired} @input=${keep}>${options}</select></label>`;
  }
  const isNumber = kind === 'number' || kind === 'integer';
  return html`<label>${label}<input type=${isNumber ? 'number' : 'text'} step=${kind === 'number' ? 'any' : nothing} dir="auto" ?required=${isRequired} .value=${text} @input=${keep} /></label>`;
}

function renderForm(question: QuestionPart, key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const answer = (given: Answer): void => view.actions.answer(question, given);
  const fields = fieldsFor(question.schema);
  const isExpired = (question.expiresAt ?? Infinity) <= Date.now();
  if (isExpired || isYesOrNo(fields)) return decisionButtons({ t, isExpired, isAnswered: false, answer });

  const entered = view.viewState.fields;
  const textOf = (field: Field): string => entered.get(`${key}:${field.name}`) ?? field.initial;
  const submit = (event: Event): void => {
    event.preventDefault();
    answer({ answer: answerFrom(fields, textOf) });
  };
  return html`<form @submit=${submit}>
    ${fields.map((field) => renderField(field, textOf(field), (text) => entered.set(`${key}:${field.name}`, text), view))}
    <div class="buttons">
      <button type="button" class="button outlined" @click=${() => answer({ canceled: true })}>${t('skip')}</button>
      <button class="button primary">${t('submit')}</button>
    </div>
  </form>`;
}

export function renderQuestion(question: QuestionPart, key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const { status, message, answer } = question;
  if (status === 'waiting_confirmation') {
    return html`<div part="question" class="card asking" role="group" aria-label=${t('question')}>
      <div class="head">${statusIcon(status)}<span class="title">${t('question')}</span></div>
      <div class="body">${message ? html`<p dir="auto">${message}</p>` : nothing}${renderForm(question, key, view)}</div>
    </div>`;
  }
  const { approved, ...rest } = asRecord(answer);
  const shown = status !== 'completed' ? 'canceled' : approved === false ? 'denied' : status;
  const summary = isRecord(answer)
    ? Object.values(rest)
        .map((value) => toText(value))
        .join(', ')
    : toText(answer);
  return html`<div part="question" class="card">
    <div class="head">
      ${statusIcon(shown)}<bdi class="title truncate" title=${message ?? nothing}>${message || t('question')}</bdi>
      <span class="summary truncate"><bdi>${summary}</bdi></span>
      <span class="state">${t(shown === 'canceled' ? 'skipped' : shown === 'denied' ? shown : 'answered')}</span>
    </div>
  </div>`;
}
