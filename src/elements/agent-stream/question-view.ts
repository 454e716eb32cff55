import { html, nothing, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import { asRecord, isRecord, type Json, toText } from '../../core/json/json.js';
import { keyOf } from '../../core/store/records.js';
import type { QuestionPart } from '../../core/transcript.js';
import { formatList } from '../../ui/strings/format.js';
import { statusIcon } from '../../ui/views/status.js';
import { decisionButtons } from '../../ui/forms/decision-buttons.js';
import { isRepeatClick } from '../../ui/element/events.js';
import type { Field } from '../../ui/forms/form-fields.js';
import { type Form, readForm } from '../../ui/forms/form-model.js';
import { accept, renderFields } from '../../ui/forms/form-view.js';
import { revealed } from '../../ui/views/revealed.js';
import { redrawAt } from './redraw-at.js';
import type { MessageView } from './view-context.js';

const hasExpired = ({ expiresAt }: QuestionPart): boolean => (expiresAt ?? Infinity) <= Date.now();

function isYesOrNo(fields: Field[]): boolean {
  const isDecision = ({ name, kind }: Field): boolean => name === 'approved' && kind === 'boolean';
  return fields.some(isDecision) && fields.every((field) => isDecision(field) || !field.isRequired);
}

function renderForm(question: QuestionPart, key: string, view: MessageView): TemplateResult {
  const { viewState, redraw } = view;
  const { t } = view.markdown;
  const answer = (given: Answer): void => view.actions.respond(question, given);
  // A question that is asked again after a reload starts from the answer that it had.
  const formNow = (): Form => readForm(question.schema, question.answer, viewState.thread.draftOf(key), t);
  const form = formNow();
  const answerNow = (event?: Event): Answer | undefined => {
    const form = formNow();
    return accept(form, event, redraw) ? { answer: JSON.parse(JSON.stringify(form.value)) as Json } : undefined;
  };
  if (form.draft.texts.size)
    viewState.thread.rereads.set(keyOf(question), (refused) => ('answer' in refused ? answerNow() : refused));
  const isExpired = hasExpired(question);
  if (isExpired || isYesOrNo(form.fields)) {
    return decisionButtons({ t, viewState, key, redraw, isExpired, isAnswered: false, answer });
  }
  const submit = (event: Event): void => {
    event.preventDefault();
    const given = answerNow(event);
    if (given) answer(given);
  };
  return html`<form @submit=${submit}>
    ${renderFields(form, { t, id: key, label: t('answer'), redraw })}
    <div part="buttons" class="buttons">
      <button type="button" class="button outlined" @click=${(event: Event) => isRepeatClick(event) || answer({ canceled: true })}>${t('skip')}</button>
      <button class="button primary" @click=${(event: Event) => isRepeatClick(event) && event.preventDefault()}>${t('submit')}</button>
    </div>
  </form>`;
}

export function renderQuestion(question: QuestionPart, key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const { status, message, answer, expiresAt } = question;
  if (status === 'waiting_confirmation') {
    return html`<div part="question" class="card asking" role="group" aria-label=${t('question')}>
      <div class="head">${statusIcon(status)}<span class="title">${t('question')}</span></div>
      <div class="body">${message ? html`<p dir="auto">${revealed(message)}</p>` : nothing}${renderForm(question, key, view)}</div>
      ${expiresAt && !hasExpired(question) ? redrawAt(expiresAt, view.redraw) : nothing}
    </div>`;
  }
  const { approved, ...rest } = asRecord(answer);
  const shown = status !== 'completed' ? 'canceled' : approved === false ? 'denied' : status;
  const summary = isRecord(answer)
    ? formatList(
        t,
        Object.values(rest).map((value) => toText(value)),
        { style: 'narrow' },
      )
    : toText(answer);
  return html`<div part="question" class="card">
    <div class="head">
      ${statusIcon(shown)}<bdi class="title truncate" title=${message ?? nothing}>${message || t('question')}</bdi>
      <span class="summary truncate"><bdi>${summary}</bdi></span>
      <span class="state">${t(question.expired ? 'expiredState' : shown === 'canceled' ? 'skipped' : shown === 'denied' ? shown : 'answered')}</span>
    </div>
  </div>`;
}
