import { html, nothing, type TemplateResult } from 'lit';
import type { Answer } from '../../core/events.js';
import { wouldRound } from '../../core/json/exact-json.js';
import { asRecord, defined, type Json } from '../../core/json/json.js';
import { exactInput } from '../../core/json/exact-input.js';
import { keyOf } from '../../core/store/records.js';
import { impactOfTool } from '../../core/tools.js';
import { allows, isFinished, type ToolPart } from '../../core/transcript.js';
import { type Decision, decisionButtons, replyKeyOf, typedAnswer } from '../../ui/forms/decision-buttons.js';
import { type Form, readForm } from '../../ui/forms/form-model.js';
import { accept, focusInCard, renderFields } from '../../ui/forms/form-view.js';
import { revealed } from '../../ui/views/revealed.js';
import type { Session } from '../../ui/element/session-context.js';
import { viewOfTool } from '../../ui/renderers/tool-renderer.js';
import { pageToolOf } from '../../ui/renderers/tool-title.js';
import type { CardView } from './card-view.js';
import { fieldLabel } from './field-labels.js';
import { inputRows, type Row, rowsOf } from './input-rows.js';

/** The schema of a call's input: the one in its approval or, if that names no fields, the declared tool's. */
function schemaOf({ name, approval }: ToolPart, session: Session | undefined): Json | undefined {
  if (approval?.local) return approval.schema;
  const { $defs, definitions, properties } = asRecord(approval?.schema);
  // In AG-UI the approval's schema is that of the whole answer. A host's own call may give the input's.
  const { editedArgs, approved } = asRecord(properties);
  const stated = asRecord(editedArgs ?? (approved ? undefined : approval?.schema));
  const declared = session?.toolbox.groups.flatMap(({ tools }) => tools).find((tool) => tool.name === name);
  return (!stated.properties && !stated.$ref && declared?.parameters) || { $defs, definitions, ...stated };
}

/** A page tool's own word on its impact stands before that of a server or a stored conversation. */
function impactOf(call: ToolPart, session: Session | undefined): string | undefined {
  const tool = pageToolOf(call, session);
  try {
    return (tool && impactOfTool(tool, call.input ?? {})) ?? call.approval?.impact;
  } catch {
    return undefined;
  }
}

function editIn(value: Json | undefined, original: Json | undefined): { input?: Json; inputText?: string } {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(original)) return {};
  const input = JSON.parse(text) as Json;
  return { input, inputText: JSON.stringify(input) === text ? undefined : text };
}

/** Names a half-made decision. The time of the call's start outlasts a look at another conversation; its key does not. */
const decisionKeyOf = ({ call, key }: CardView): string => (call.startedAt ? `${call.id}:${call.startedAt}` : key);

/** Forgets the edit of a call that is over, since a host's next one may have the same id. */
export function dropDecision(view: CardView): void {
  const { call, viewState } = view;
  if (!isFinished(call.status) || call.approval?.unsent) return;
  const key = decisionKeyOf(view);
  viewState.thread.forms.delete(key);
  viewState.thread.reasons.delete(key);
  viewState.thread.reasons.delete(replyKeyOf(key));
  viewState.thread.rereads.delete(keyOf(call));
  viewState.choices.delete(`${view.key}:always`);
}

/** All that the call will do, and the ways to answer it. */
export function renderApproval(
  view: CardView,
  session: Session | undefined,
  state: Pick<Decision, 'isExpired' | 'isAnswered' | 'answer'>,
): TemplateResult {
  const { call, t, viewState, redraw } = view;
  const { approval } = call;
  const { editable, local } = approval ?? {};
  const impact = impactOf(call, session);
  const key = decisionKeyOf(view);
  const input = exactInput(call);
  const canEdit = editable && !state.isExpired && (local || !wouldRound(call.inputText));
  const { forms, reasons, rereads } = viewState.thread;
  // An answer that was not sent before a reload is offered again.
  if (typeof call.output === 'string' && !reasons.has(replyKeyOf(key))) reasons.set(replyKeyOf(key), call.output);
  const formNow = (): Form | undefined => {
    const draft = canEdit ? forms.get(key) : undefined;
    return draft && readForm(schemaOf(call, session), input, draft, t);
  };
  const form = formNow();
  const mayApprove = allows(approval, 'approve');
  const always = session?.alwaysAllow && mayApprove && !state.isExpired ? view.toggle('always', false) : undefined;

  const approvalNow = (event?: Event): Answer | undefined => {
    const form = formNow();
    const edit = form?.value === undefined ? undefined : editIn(form.value, input);
    // The agent's own input is not for the form to refuse.
    if (form && (!edit || 'input' in edit) && !accept(form, event, redraw)) return undefined;
    return mayApprove || edit?.input !== undefined ? defined<Answer>({ approved: true, ...edit }) : undefined;
  };
  const approve = (event: Event): void => {
    const answer = approvalNow(event);
    if (answer) state.answer(always?.isOn ? { ...answer, always: true } : answer);
  };
  if (form || reasons.has(key) || reasons.has(replyKeyOf(key))) {
    rereads.set(keyOf(call), (refused) => {
      if ('canceled' in refused) return refused;
      return 'approved' in refused && refused.approved
        ? approvalNow()
        : typedAnswer(viewState, key, 'approved' in refused);
    });
  }
  const flipEditing = (event: Event): void => {
    if (!forms.delete(key)) viewState.thread.draftOf(key);
    redraw();
    if (!form) focusInCard(event, '.field > :not(label)');
  };
  const labelOf = (name: string): string | undefined =>
    fieldLabel(viewOfTool(session?.renderers, call.name).name, name, t);
  const rows = rowsOf(input, view).map(([name, value]): Row => [name, value, labelOf(name)]);
  const extra: Decision['extra'] = canEdit ? [t(form ? 'discardChanges' : 'edit'), flipEditing] : undefined;

  return html`${impact ? html`<p dir="auto">${revealed(impact)}</p>` : nothing}
    <code class="muted">${revealed(call.name)}</code>
    ${form ? renderFields(form, { t, id: 'field', label: t('input'), labelOf, redraw }) : inputRows(rows, view)}
    ${always && html`<label class="tick"><input type="checkbox" .checked=${always.isOn} @change=${always.flip} />${t('alwaysAllow')}</label>`}
    ${decisionButtons({ ...state, t, viewState, key, approval, redraw, approve: (mayApprove || Boolean(form)) && approve, extra })}`;
}
