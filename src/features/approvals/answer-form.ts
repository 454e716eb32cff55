import { html, nothing, type TemplateResult } from 'lit';
import { type Answer, asRecord, type Json, type QuestionPart, sameJson, type ToolPart } from '../../toolkit/core.js';
import {
  cutText,
  hostOf,
  inputRows,
  inputStyles,
  isRepeatClick,
  type PartContext,
  revealInvisibles,
  safeLink,
  type Services,
  textCutOf,
} from '../../toolkit/messages.js';
import { styles } from './answer-form.styles.js';
import './answer-strings.js';
import { type Form, readForm } from './form-model.js';
import { renderField, validate } from './form-view.js';
import { formStyles } from './form.styles.js';
import { renderPicker } from './pickers.js';
import './strings.js';

/** What is asked. An input that is one text is the question itself, and needs no label. */
function renderPrompt(part: ToolPart | QuestionPart, context: PartContext): unknown {
  const [text, ...rest] = part.type === 'tool' ? Object.values(asRecord(part.input)) : [part.message];
  if (part.type === 'tool' && (rest.length || typeof (text ?? '') !== 'string')) return inputRows(part, context);
  if (!text) return nothing;
  const [shown, more] = cutText(text as string, textCutOf(context, 'prompt'));
  return html`<div><p dir="auto">${revealInvisibles(shown)}</p>${more}</div>`;
}

/** An MCP server tells a refusal from a question that was put aside. The agent does not. */
function renderButtons(part: ToolPart | QuestionPart, { t, respond }: PartContext, main: unknown): TemplateResult {
  const button = (label: string, answer: Answer, look = ''): TemplateResult =>
    html`<button type="button" class="button ${look}" @click=${(event: Event) => isRepeatClick(event) || respond(answer)}>${label}</button>`;
  return html`<div part="buttons" class="buttons">
    ${part.type === 'question' ? button(t('skip'), { canceled: true }) : nothing}${button(t('decline'), { approved: false }, 'outlined')}${main}
  </div>`;
}

/**
 * The whole address as the browser reads it, so that letters which imitate others show as Punycode. Opening it is the
 * answer, unless the question has a form too: then the user has been there, and says when they have finished.
 */
function renderLink(question: QuestionPart, url: string, context: PartContext): TemplateResult {
  const { t, respond } = context;
  const host = hostOf(url);
  const href = host && new URL(url, document.baseURI).href;
  const address = html`<code class="address" dir="ltr">${revealInvisibles(href ?? url)}</code>`;
  if (question.schema)
    return html`${safeLink(href, '', address)}<p class="muted">${t('proceedWhenDone')}</p>${renderForm(question, context)}`;
  // A link that has left the page by the end of its click is not followed.
  const accept = (event: MouseEvent): unknown => event.button > 1 || setTimeout(() => respond({ approved: true }));
  const handleClick = (event: MouseEvent): unknown => (isRepeatClick(event) ? event.preventDefault() : accept(event));
  const link =
    host &&
    html`<a class="button primary" href=${href} target="_blank" rel="noopener noreferrer" @click=${handleClick} @auxclick=${accept}>${t('openHost', { host })}</a>`;
  return html`${address}<p class="muted">${t('openIfTrusted')}</p>${renderButtons(question, context, link)}`;
}

function renderForm(part: ToolPart | QuestionPart, context: PartContext): TemplateResult {
  const { t, key, state, redraw, respond } = context;
  const schema = part.type === 'tool' ? part.approval?.schema : part.schema;
  const draft = (state.answerDraft ??= { texts: new Map() }) as Form['draft'];
  // A schema that lists no fields asks only for consent.
  const isEmpty = sameJson(asRecord(schema).properties, {});
  const form = isEmpty ? undefined : readForm(schema, undefined, draft, t);
  const submit = (event: Event): void => {
    event.preventDefault();
    const latest = form && readForm(schema, undefined, draft, t);
    if (latest && !validate(latest, event, redraw)) return;
    respond({ answer: JSON.parse(JSON.stringify(latest ? latest.value : {})) as Json });
  };
  const place = { t, id: key, label: t('answer'), redraw };
  const fields = form?.fields.map((field, index) => {
    const id = `${key}-${index}`;
    return renderPicker(field, id, form, place) ?? renderField(field, id, form, place);
  });
  const problem = draft.isChecked && form?.fields[0]?.name !== undefined && form.errors.get(undefined);
  const main = html`<button class="button primary" @click=${(event: Event) => isRepeatClick(event) && event.preventDefault()}>${t(form ? 'submit' : 'proceed')}</button>`;
  return html`<form novalidate @submit=${submit}>
    ${fields}${problem ? html`<p class="invalid" role="alert">${problem}</p>` : nothing}${renderButtons(part, context, main)}
  </form>`;
}

export default {
  styles: [formStyles, inputStyles, styles],
  render: (part, context) =>
    html`${renderPrompt(part, context)}${part.type === 'question' && part.url ? renderLink(part, part.url, context) : renderForm(part, context)}`,
} satisfies Services['answerForm'];
