import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { Part } from '../../core/transcript.js';
import { importer, listIn, prompt } from '../shared/importing.js';
import { toolChunkReader } from './approved-calls.js';
import { AiSdkDecoder, readFile } from './decoder.js';

const toolNameOf = (part: JsonObject): Json => part.toolName ?? toText(part.type).slice('tool-'.length);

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
function chunksOf(part: JsonObject): JsonObject[] {
  const { type } = part;
  if (type === 'text' || type === 'reasoning')
    return [
      { type: `${type}-delta`, delta: part.text },
      { ...part, type: `${type}-end`, id: undefined },
    ];
  if (part.toolCallId) return callChunks(part);
  return [type === 'step-start' ? { type: 'start-step' } : part];
}

function promptPart(part: JsonObject): Part[] {
  const type = toText(part.type);
  if (type === 'text') return [{ type, text: toText(part.text), wire: pick(part, 'providerMetadata') }];
  if (type === 'file') return [readFile(part)];
  return type.startsWith('data-')
    ? [{ type: 'data', name: type.slice('data-'.length), id: asId(part.id), data: part.data ?? null }]
    : [];
}

/** The events that a `UIMessage` came as. */
export function readMessage(message: JsonObject): AgentEvent[] {
  const parts = listIn(message.parts, 'parts');
  const wire = pick(message, 'metadata');
  if (message.role !== 'assistant') return prompt(message, parts.flatMap(promptPart), wire);
  const approved = parts
    .filter(({ state, approval }) => state === 'approval-responded' && asRecord(approval).approved)
    .map((part) => ({ id: toText(part.toolCallId), name: toText(toolNameOf(part)), input: part.input }));
  const decoder = new AiSdkDecoder('', undefined, toolChunkReader(approved));
  return [
    { type: 'message-start', messageId: asId(message.id) ?? newId(), wire },
    ...parts.flatMap(chunksOf).flatMap((chunk) => decoder.decode(chunk)),
  ];
}

export const importMessages = importer(readMessage);
