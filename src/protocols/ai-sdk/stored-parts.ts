import { asRecord, type Json, type JsonObject, toText } from '../../core/json/json.js';

export const toolNameOf = (part: JsonObject): Json => part.toolName ?? toText(part.type).slice('tool-'.length);

function callChunks(part: JsonObject): JsonObject[] {
  const approval = asRecord(part.approval);
  const { id: approvalId, approved, requestReason: reason, descriptor: approvalDescriptor } = approval;
  const call = { ...part, toolName: toolNameOf(part), dynamic: part.type === 'dynamic-tool' || undefined };
  return [
    { ...call, type: 'tool-input-available', args: part.rawInput, providerMetadata: part.callProviderMetadata },
    approvalId ? { ...call, ...approval, type: 'tool-approval-request', approvalId, reason, approvalDescriptor } : {},
    approved === undefined ? {} : { ...approval, type: 'tool-approval-response', approvalId },
    // A final state has the same name as the chunk that sets it.
    /^output-/.test(toText(part.state))
      ? { ...call, type: `tool-${toText(part.state)}`, providerMetadata: part.resultProviderMetadata }
      : {},
  ];
}

/** The chunks that a stored part came as. Most parts are their own chunk. */
export function chunksOf(part: JsonObject): JsonObject[] {
  const { type } = part;
  if (type === 'text' || type === 'reasoning')
    return [
      { type: `${type}-delta`, delta: part.text },
      { ...part, type: `${type}-end`, id: undefined },
    ];
  if (part.toolCallId) return callChunks(part);
  return [type === 'step-start' ? { type: 'start-step' } : part];
}
