// LangChain's human-in-the-loop middleware asks for a review of calls, and takes a decision for each.
import type { AgentEvent, Answer } from '../../core/events.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, toText } from '../../core/json/json.js';
import { exactInput } from '../../core/json/exact-input.js';
import type { AgentRequest } from '../../core/request.js';
import { allowsDecision, type Approval, type ToolPart } from '../../core/transcript.js';
import { errorOf } from './writing.js';

/** The default description, and the end that a custom prefix gets. It only repeats the call. */
const BOILERPLATE = /(^Tool execution requires approval)?\n\nTool: \S+\nArgs: [^]*/;

function approvalOf(id: string, action: JsonObject, config: JsonObject, wire: JsonObject): Approval {
  const given = config.allowedDecisions ?? config.allowed_decisions;
  const offered = Array.isArray(given) && given.length ? given : undefined;
  return {
    id,
    impact: asString(action.description)?.replace(BOILERPLATE, '') || undefined,
    allowed:
      offered &&
      (['approve', 'deny', 'respond'] as const).filter((name) => offered.includes(name === 'deny' ? 'reject' : name)),
    editable: offered?.includes('edit') || undefined,
    schema: config.argsSchema ?? config.args_schema ?? undefined,
    wire,
  };
}

/** An approval for each call in the value of a LangChain interrupt. It gives none for a value that is no review. */
export function decodeReview(id: string, value: JsonObject, schema: JsonObject, legacy?: true): AgentEvent[] {
  const toolCallId = asId(value.tool_call_id);
  if (value.type === 'tool_approval' && toolCallId) {
    // With `interruptMode: 'per_call'`, only the schema says what is allowed.
    const allowedDecisions = asRecords(schema.oneOf ?? [schema]).flatMap(
      ({ properties }) => asString(asRecord(asRecord(properties).type).const) ?? [],
    );
    const approval = approvalOf(id, value, { allowedDecisions }, { review: id, snakeCase: true, legacy });
    return [
      { type: 'tool-input', toolCallId, name: toText(value.name), input: value.args ?? {} },
      { type: 'approval-request', toolCallId, approval },
    ];
  }
  const configs = new Map(
    asRecords(value.reviewConfigs ?? value.review_configs).map((config) => [
      config.actionName ?? config.action_name,
      config,
    ]),
  );
  return asRecords(value.actionRequests ?? value.action_requests).map((action, index) => {
    const wire = { review: id, index, snakeCase: !value.actionRequests, legacy };
    const approval = approvalOf(`${id}:${index}`, action, configs.get(action.name) ?? {}, wire);
    const call = { name: toText(action.name), input: action.args ?? action.arguments ?? {} };
    return { type: 'approval-request', toolCallId: approval.id, call, approval };
  });
}

function decisionFor(call: ToolPart, answer: Answer): JsonObject {
  const { edited, reason, wire = {} } = call.approval ?? {};
  if ('answer' in answer) return { type: 'respond', message: toText(answer.answer) };
  if ('canceled' in answer)
    return { type: allowsDecision(call.approval, 'deny') ? 'reject' : 'respond', message: errorOf(call) };
  if (!answer.approved) return { type: 'reject', message: reason };
  if (!edited) return { type: 'approve' };
  return {
    type: 'edit',
    [wire.snakeCase ? 'edited_action' : 'editedAction']: { name: call.name, args: exactInput(call) },
  };
}

/** The values that resume the LangChain reviews which a request answers, by the id of the interrupt. */
export function encodeReviews({ answers, answered = [] }: AgentRequest): Map<string, Json> {
  const values = new Map<string, Json>();
  answers.forEach(({ answer }, at) => {
    const call = answered[at];
    if (call?.type !== 'tool') return;
    const { review, index } = call.approval?.wire ?? {};
    const id = asId(review);
    if (!id) return;
    const decision = decisionFor(call, answer);
    if (typeof index !== 'number') return values.set(id, decision);
    const decisions = (asRecord(values.get(id)).decisions ?? []) as Json[];
    if (index < answers.length) decisions[index] = decision;
    return values.set(id, { decisions });
  });
  return values;
}
