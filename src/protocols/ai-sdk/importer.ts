import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { Part } from '../../core/transcript.js';
import { importer, listIn, prompt } from '../shared/importing.js';
import { toolChunkReader } from './approved-calls.js';
import { AiSdkDecoder, readFile } from './decoder.js';
import { chunksOf, toolNameOf } from './stored-parts.js';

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
