import { ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asString, type Json, type JsonObject, parseIfJson, toText } from '../../core/json/json.js';
import { YES_OR_NO } from '../../core/reducers/approval.js';
import { peek } from '../../core/registry/loadable.js';
import { errorMessageIn } from '../shared/reading.js';
import frameworks from './frameworks.js';
import type { Subagents } from './subagents.js';

function timeIn(value: Json | undefined): number | undefined {
  return (typeof value === 'number' ? value : Date.parse(asString(value) ?? '')) || undefined;
}

const promptIn = (value: Json | undefined): string => errorMessageIn(value) ?? toText(value, 2);

/** An interrupt about a call that yes or no can answer is that call's approval. Any other is a question. */
function decodeInterrupt(interrupt: JsonObject, id: string, unasked: Map<string, number>): AgentEvent[] {
  const { reason, responseSchema } = interrupt;
  const fields = asRecord(asRecord(responseSchema).properties);
  const message = asString(interrupt.message);
  const toolCallId = asId(interrupt.toolCallId);
  // Mastra does not stream the call that it stops at. For a subagent's call, it gives the id of the lead agent's.
  const { toolName, args } = asRecord(asRecord(interrupt.metadata).mastra);
  const name = asId(toolName);
  const call = name ? { name, input: args ?? {} } : undefined;
  const request = {
    id,
    schema: responseSchema ?? undefined,
    expiresAt: timeIn(interrupt.expiresAt),
    wire: name ? { mastra: true } : undefined,
  };
  const isYesOrNo = 'approved' in fields || (!responseSchema && reason !== 'input_required');

  const callsLeft = unasked.get(toolCallId ?? '') ?? 1;
  if (toolCallId && (isYesOrNo || reason === 'tool_call') && callsLeft) {
    unasked.set(toolCallId, callsLeft - 1);
    const approval = { ...request, impact: message, editable: 'editedArgs' in fields || undefined };
    return [{ type: 'approval-request', toolCallId, call, approval }];
  }
  const implied = reason === 'confirmation' || reason === 'tool_call' ? YES_OR_NO : undefined;
  const announcement: AgentEvent[] =
    toolCallId && call && !interrupt.subagentRunId ? [{ type: 'tool-input', toolCallId, ...call }] : [];
  return [...announcement, { type: 'question', question: { ...request, message, schema: request.schema ?? implied } }];
}

/**
 * The interrupts that a run ended with. LangGraph tells of each in an `on_interrupt` event, in the outcome, or in
 * both. Those that the outcome lacks are resumed from `forwardedProps`. `callCounts` has the response's calls by id.
 */
export function decodeInterrupts(
  outcome: JsonObject[],
  events: JsonObject[],
  callCounts: Map<string, number>,
  maxDepth: number,
  subagents?: Subagents,
): AgentEvent[] {
  const read = (value: Json | undefined): Json | undefined =>
    typeof value === 'string' ? parseIfJson(value, maxDepth) : value;
  const decodeReview = peek(frameworks)?.decodeReview ?? ((): AgentEvent[] => []);
  const originals = events.map(({ rawEvent }) => asRecord(read(rawEvent)));
  const schemas = new Map(originals.map(({ id, response_schema: schema }) => [id, asRecord(schema)]));

  if (outcome.length) {
    const unasked = new Map(callCounts);
    return outcome.flatMap((interrupt) => {
      const id = asId(interrupt.id) ?? newId();
      const value = read(asRecord(asRecord(interrupt.metadata).langgraph).raw);
      const review = decodeReview(id, asRecord(value), schemas.get(id) ?? asRecord(interrupt.responseSchema));
      const message = interrupt.message ?? (value === undefined ? value : promptIn(value));
      const events = review.length ? review : decodeInterrupt({ ...interrupt, message }, id, unasked);
      return subagents?.place(interrupt, events) ?? events;
    });
  }
  // LangGraph would give an answer that names no interrupt to all of them.
  if (events.length > 1 && !originals.every(({ id }) => id)) {
    const error = ownError('approval_unsupported', { setting: 'emitInterruptOutcome: true' });
    return [{ type: 'run-end', status: 'failed', error }];
  }
  return events.flatMap((event, index) => {
    const [id, value] = [asId(originals[index]?.id) ?? newId(), read(event.value)];
    const review = decodeReview(id, asRecord(value), schemas.get(id) ?? {}, true);
    return review.length
      ? review
      : { type: 'question', question: { id, message: promptIn(value), wire: { legacy: true } } };
  });
}
