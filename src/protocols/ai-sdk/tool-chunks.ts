import type { AgentEvent } from '../../core/events.js';
import { asId, asString, type JsonObject, pick } from '../../core/json/json.js';
import { inputIn } from '../shared/model-output.js';
import { errorMessageIn } from '../shared/reading.js';

export const APPROVAL_FIELDS = ['signature', 'requestReason', 'descriptor', 'inputSchemaInput', 'isAutomatic'];

/** Separates a call's id from the number of later calls with that id, in the request that carries its decision. */
export const EARLIER = '_earlier_';

/** What a stored tool part has beside its input and outcome, under the names that it has there. */
function wireOf(chunk: JsonObject, isResult: boolean): JsonObject | undefined {
  const metadataName = isResult ? 'resultProviderMetadata' : 'callProviderMetadata';
  const names = [metadataName, 'providerExecuted', 'toolMetadata', ...(isResult ? [] : ['dynamic'])];
  return pick({ ...chunk, [metadataName]: chunk.providerMetadata }, ...names);
}

function approvalWireOf(chunk: JsonObject): JsonObject | undefined {
  const stored = { ...chunk, requestReason: chunk.reason, descriptor: chunk.approvalDescriptor };
  return pick(stored, ...APPROVAL_FIELDS);
}

export function decodeToolChunk(chunk: JsonObject): AgentEvent[] {
  const approvalId = asId(chunk.approvalId);
  if (chunk.type === 'tool-approval-response' && approvalId) {
    const answer = { approved: chunk.approved === true, reason: asString(chunk.reason) };
    return [{ type: 'answer', id: approvalId, answer, fromServer: true }];
  }
  const toolCallId = asId(chunk.toolCallId);
  if (!toolCallId) return [];
  const call = {
    toolCallId,
    name: asString(chunk.toolName) ?? '',
    title: asString(chunk.title),
    wire: wireOf(chunk, false),
  };
  const [id = toolCallId, back] = toolCallId.split(EARLIER);
  const address = +(back ?? '') ? { toolCallId: id, back: Number(back) } : { toolCallId };
  const outcome = { ...address, wire: wireOf(chunk, true) };
  // Some servers give the input as a string of JSON in `args`.
  const input: AgentEvent = {
    type: 'tool-input',
    ...call,
    ...(chunk.input == null ? inputIn(chunk.args) : { input: chunk.input }),
  };
  const error: AgentEvent = { type: 'tool-error', ...outcome, error: errorMessageIn(chunk.errorText) ?? '' };

  switch (chunk.type) {
    case 'tool-input-start':
      return [{ type: 'tool-start', ...call, plainInput: chunk.inputEncoding === 'text' }];
    case 'tool-input-delta':
      return [{ type: 'tool-input-delta', toolCallId, text: asString(chunk.inputTextDelta) ?? '' }];
    case 'tool-input-available':
      return [input];
    case 'tool-input-error':
      return [input, error];
    case 'tool-approval-request': {
      const approval = { id: approvalId ?? toolCallId, impact: asString(chunk.reason), wire: approvalWireOf(chunk) };
      return [{ type: 'approval-request', toolCallId, approval, automatic: chunk.isAutomatic === true }];
    }
    case 'tool-output-available':
      return [{ type: 'tool-result', ...outcome, output: chunk.output, preliminary: chunk.preliminary === true }];
    case 'tool-output-error':
      return [error];
    case 'tool-output-denied':
      return [{ type: 'tool-denied', ...address }];
    default:
      return [];
  }
}
