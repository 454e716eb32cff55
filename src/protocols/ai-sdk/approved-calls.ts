import type { AgentEvent } from '../../core/events.js';
import { type JsonObject, sameJson } from '../../core/json/json.js';
import type { ToolPart } from '../../core/transcript.js';
import { placeOfResult } from '../shared/model-output.js';
import { decodeToolChunk } from './tool-chunks.js';

export type ApprovedCall = Pick<ToolPart, 'id' | 'name' | 'input' | 'wire'>;

/** A provider may run an approved call of its own under a new id. That call goes on in the card that asked. */
export function toolChunkReader(approved: ApprovedCall[]): (chunk: JsonObject) => AgentEvent[] {
  const calls = approved.map((call) => ({ ...call, ranAs: call.wire?.ranAs }));
  return (chunk) => {
    const { toolCallId, toolName } = chunk;
    const isInput = chunk.type === 'tool-input-available';
    const isRun = isInput && chunk.providerExecuted && !chunk.approval && calls.every(({ id }) => id !== toolCallId);
    const call =
      calls.find(({ ranAs }) => ranAs && ranAs === toolCallId) ??
      calls.find(({ ranAs, name, input }) => isRun && !ranAs && name === toolName && sameJson(input, chunk.input));
    if (!call) return decodeToolChunk(chunk);
    call.ranAs = toolCallId;
    return isInput
      ? [{ type: 'tool-wire', toolCallId: call.id, wire: { ranAs: toolCallId } }, placeOfResult(call.id)]
      : decodeToolChunk({ ...chunk, toolCallId: call.id });
  };
}
