import { html, nothing, type TemplateResult } from 'lit';
import {
  type Answer,
  asRecord,
  type Json,
  keyOf,
  type ToolPart,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import {
  allowsDecision,
  exactInput,
  inputRows,
  inputStyles,
  pageToolOf,
  partToggle,
  revealInvisibles,
  type Services,
  wouldRound,
} from '../../toolkit/messages.js';
import { impactOfTool } from '../../toolkit/tools.js';
import type { Session } from '../../toolkit/ui.js';
import { decisionButtons, type DecisionOptions, replyKeyOf, typedAnswer } from './decision-buttons.js';
import { drawnApprovals } from './drawn-approvals.js';
import { type Form, readForm } from './form-model.js';
import { focusInCard, renderFields, validate } from './form-view.js';
import { formStyles } from './form.styles.js';
import './strings.js';

type ApprovalView = Services['approval'];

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

/** A page tool's own description of its impact comes before that of a server or a stored conversation. */
function impactOf(call: ToolPart, session: Session | undefined): string | undefined {
  const tool = pageToolOf(call, session);
  try {
    return (tool && impactOfTool(tool, call.input ?? {})) ?? call.approval?.impact;
  } catch {
    return undefined;
  }
}

/** Whether a call may be a command, so that allowing its tool would allow anything. A wrong yes only allows less. */
const runsCommand = ({ name, kind, input }: ToolPart): boolean =>
  /bash|shell|terminal|exec|python|command|cmd|stdin|(\b|_)(arg[sv]|code|script|run|[sz]?sh)(\b|_)/i.test(
    `${name} ${kind} ${Object.keys(asRecord(input))}`.replace(/(?<=[a-z])(?=[A-Z])/g, ' '),
  );

function editIn(value: Json | undefined, original: Json | undefined): { input?: Json; inputText?: string } {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(original)) return {};
  const input = JSON.parse(text) as Json;
  return { input, inputText: JSON.stringify(input) === text ? undefined : text };
}

/** Names a half-made decision. The call's start time stays the same when its conversation is reopened; its key does not. */
const decisionKeyOf = (call: ToolPart, key: string): string => (call.startedAt ? `${call.id}:${call.startedAt}` : key);

/** A host's next call may have the same id, and must not find this one's edit. */
const forget: ApprovalView['forget'] = (call, { viewState, key: viewKey }) => {
  const key = decisionKeyOf(call, viewKey);
  viewState.thread.forms.delete(key);
  viewState.thread.reasons.delete(key);
  viewState.thread.reasons.delete(replyKeyOf(key));
  viewState.thread.rereads.delete(keyOf(call));
  viewState.choices.delete(`${viewKey}:always`);
};

/** All that the call will do, and the ways to decide on it. */
const renderApproval: ApprovalView['render'] = (shown, context): TemplateResult => {
  const { call, isExpired, isAnswered, labelOf, renderInput } = shown;
  const { session, t, viewState, redraw } = context;
  const { approval } = call;
  const { editable, local } = approval ?? {};
  const impact = impactOf(call, session);
  const key = decisionKeyOf(call, context.key);
  drawnApprovals.set(context.host, [shown, context, key]);
  const input = exactInput(call);
  const isCommand = runsCommand(call);
  const canEdit = editable && !isExpired && (local || !wouldRound(call.inputText));
  const { forms, reasons, rereads } = viewState.thread;
  // An answer that was not sent before a reload is offered again.
  if (typeof call.output === 'string' && !reasons.has(replyKeyOf(key))) reasons.set(replyKeyOf(key), call.output);
  const formNow = (): Form | undefined => {
    const draft = canEdit ? forms.get(key) : undefined;
    return draft && readForm(schemaOf(call, session), input, draft, t);
  };
  const form = formNow();
  const mayApprove = allowsDecision(approval, 'approve');
  // A server's words must not stand on the button that lets a tool of the page run.
  const choices = approval?.options?.length && !local && !pageToolOf(call, session) ? approval.options : undefined;
  // With no input, one command cannot be told from another.
  const isUnknownCommand = isCommand && /^(\{\})?$/.test(toText(call.input));
  const always =
    session?.alwaysAllow && !choices && mayApprove && !isExpired && !isUnknownCommand
      ? partToggle(context, 'always')
      : undefined;

  const approvalNow = (event?: Event): Answer | undefined => {
    const form = formNow();
    const edit = form?.value === undefined ? undefined : editIn(form.value, input);
    // Only an edit is validated: the agent's own input can be approved as it is.
    if (form && (!edit || 'input' in edit) && !validate(form, event, redraw)) return undefined;
    return mayApprove || edit?.input !== undefined ? withoutUndefined<Answer>({ approved: true, ...edit }) : undefined;
  };
  const approve = (event: Event, option?: string): void => {
    const answer = approvalNow(event);
    if (answer)
      context.respond(
        withoutUndefined<Answer>({ ...answer, option, always: always?.isOn ? !isCommand || 'input' : undefined }),
      );
  };
  if (form || reasons.has(key) || reasons.has(replyKeyOf(key))) {
    rereads.set(keyOf(call), (refused) => {
      if ('canceled' in refused) return refused;
      return 'approved' in refused && refused.approved
        ? approvalNow()
        : typedAnswer(context, key, 'approved' in refused);
    });
  }
  const flipEditing = (event: Event): void => {
    if (!forms.delete(key)) viewState.thread.draftOf(key);
    redraw();
    if (!form) focusInCard(event, '.field > :not(label)');
  };
  const extra: DecisionOptions['extra'] = canEdit ? [t(form ? 'discardChanges' : 'edit'), flipEditing] : undefined;

  return html`${impact ? html`<p dir="auto">${revealInvisibles(impact)}</p>` : nothing}
    <code class="muted">${revealInvisibles(call.name)}</code>
    ${form ? renderFields(form, { t, id: 'field', label: t('input'), labelOf: (name) => labelOf?.(name, t), redraw }) : (renderInput?.(context) ?? inputRows(call, context, labelOf))}
    ${always && html`<label class="tick"><input type="checkbox" .checked=${always.isOn} @change=${always.flip} />${t(isCommand ? 'allowCommand' : session?.permissions ? 'allowTool' : 'alwaysAllow')}</label>`}
    ${decisionButtons(context, { key, approval, isExpired, isAnswered, approve: (mayApprove || Boolean(form)) && approve, choices, extra })}`;
};

export default {
  styles: [formStyles, inputStyles],
  forget,
  render: (shown, context) =>
    shown.call.status === 'waiting_confirmation'
      ? renderApproval(shown, context)
      : html`<div class="foot muted">${context.t(shown.permission?.input !== undefined ? 'inputAllowed' : context.session?.permissions ? 'toolAllowed' : 'alwaysAllowed')}<button type="button" class="link" @click=${shown.revoke}>${context.t('revoke')}</button></div>`,
} satisfies ApprovalView;
