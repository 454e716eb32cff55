import { html, nothing, type TemplateResult } from 'lit';
import {
  type Answer,
  asRecord,
  isRecord,
  type Json,
  keyOf,
  lookup,
  type QuestionPart,
  toText,
} from '../../toolkit/core.js';
import {
  drawView,
  formatList,
  isRepeatClick,
  type PartContext,
  type PartView,
  revealInvisibles,
  statusIcon,
} from '../../toolkit/messages.js';
import { decisionButtons } from './decision-buttons.js';
import { type Field, fieldsFor } from './form-fields.js';
import { type Form, readForm } from './form-model.js';
import { renderFields, validate } from './form-view.js';
import { formStyles } from './form.styles.js';
import { redrawAt } from './redraw-at.js';
import './strings.js';

const hasExpired = ({ expiresAt }: QuestionPart): boolean => (expiresAt ?? Infinity) <= Date.now();

function isYesOrNo(fields: Field[]): boolean {
  const isDecision = ({ name, kind }: Field): boolean => name === 'approved' && kind === 'boolean';
  return fields.some(isDecision) && fields.every((field) => isDecision(field) || !field.isRequired);
}

function renderForm(question: QuestionPart, context: PartContext): TemplateResult {
  const { t, viewState, key, redraw, respond } = context;
  // A question that is asked again after a reload starts from the answer that it had.
  const formNow = (): Form => readForm(question.schema, question.answer, viewState.thread.draftOf(key), t);
  const form = formNow();
  const answerNow = (event?: Event): Answer | undefined => {
    const form = formNow();
    return validate(form, event, redraw) ? { answer: JSON.parse(JSON.stringify(form.value)) as Json } : undefined;
  };
  if (form.draft.texts.size)
    viewState.thread.rereads.set(keyOf(question), (refused) => ('answer' in refused ? answerNow() : refused));
  const isExpired = hasExpired(question);
  if (isExpired || isYesOrNo(form.fields)) {
    return decisionButtons(context, { key, isExpired });
  }
  const submit = (event: Event): void => {
    event.preventDefault();
    const given = answerNow(event);
    if (given) respond(given);
  };
  return html`<form @submit=${submit}>
    ${renderFields(form, { t, id: key, label: t('answer'), redraw })}
    <div part="buttons" class="buttons">
      <button type="button" class="button outlined" @click=${(event: Event) => isRepeatClick(event) || respond({ canceled: true })}>${t('skip')}</button>
      <button class="button primary" @click=${(event: Event) => isRepeatClick(event) && event.preventDefault()}>${t('submit')}</button>
    </div>
  </form>`;
}

function renderQuestion(question: QuestionPart, context: PartContext): TemplateResult {
  const { t } = context;
  const { status, message, answer, expiresAt } = question;
  if (status === 'waiting_confirmation') {
    const title = question.from ?? t('question');
    return html`<div part="question" class="card asking" role="group" aria-label=${title}>
      <div class="head">${statusIcon(status, 'chat')}<span class="title">${revealInvisibles(title)}</span></div>
      <div class="body">${question.local ? drawView(lookup('services', 'answerForm'), question, context) : html`${message ? html`<p dir="auto">${revealInvisibles(message)}</p>` : nothing}${renderForm(question, context)}`}</div>
      ${expiresAt && !hasExpired(question) ? redrawAt(expiresAt, context.redraw) : nothing}
    </div>`;
  }
  const { approved, ...rest } = asRecord(answer);
  const shown = status !== 'completed' ? 'canceled' : approved === false ? 'denied' : status;
  const summary = isRecord(answer)
    ? formatList(
        t,
        // A choice shows as the user saw it.
        fieldsFor(question.schema, answer).flatMap(({ name = '', initial }) => (name in rest ? initial : [])),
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

export default { styles: formStyles, render: renderQuestion } satisfies PartView<QuestionPart>;
