import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/ids.js';
import { asId, asRecord, asString, type Json, type JsonObject, parseIfJson, toText } from '../../core/json.js';
import { YES_OR_NO } from '../../core/reducers/approval.js';
import { errorMessageIn } from '../shared/reading.js';

function timeIn(value: Json | undefined): number | undefined {
  return (typeof value === 'number' ? value : Date.parse(asString(value) ?? '')) || undefined;
}

/** An interrupt about a call that yes or no can answer is that call's approval. Any other is a question. */
export function decodeInterrupts(interrupts: JsonObject[]): AgentEvent[] {
  const askedAbout = new Set<string>();
  return interrupts.map((interrupt) => {
    const { reason, responseSchema } = interrupt;
    const fields = asRecord(asRecord(responseSchema).properties);
    const message = asString(interrupt.message);
    const request = {
      id: asId(interrupt.id) ?? newId(),
      schema: responseSchema ?? undefined,
      expiresAt: timeIn(interrupt.expiresAt),
    };
    const isYesOrNo = 'approved' in fields || (!responseSchema && reason !== 'input_required');
    const toolCallId = asId(interrupt.toolCallId);

    if (toolCallId && (isYesOrNo || reason === 'tool_call') && !askedAbout.has(toolCallId)) {
      askedAbout.add(toolCallId);
      const approval = { ...request, impact: message, editable: 'editedArgs' in fields || undefined };
      return { type: 'approval-request', toolCallId, approval };
    }
    const implied = reason === 'confirmation' || reason === 'tool_call' ? YES_OR_NO : undefined;
    return { type: 'question', question: { ...request, message, schema: request.schema ?? implied } };
  });
}

/** Older LangGraph servers interrupt with a custom event, and resume from `forwardedProps`. */
export function decodeLegacyInterrupt(value: Json | undefined, maxDepth: number): AgentEvent {
  const prompt = typeof value === 'string' ? parseIfJson(value, maxDepth) : value;
  const message = errorMessageIn(prompt) ?? toText(prompt, 2);
  return { type: 'question', question: { id: newId(), message, wire: { legacy: true } } };
}
