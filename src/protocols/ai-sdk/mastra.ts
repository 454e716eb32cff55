// By default, Mastra's `handleChatStream` asks for approval in a data part, and resumes from fields of the request.
import { ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, type JsonObject, toText } from '../../core/json/json.js';
import { isHeld } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import { AiSdkDecoder } from './decoder.js';

/** For live responses only. In a stored message, the data part stays after the decision. */
export class MastraAwareDecoder extends AiSdkDecoder {
  /** The calls that this response has asked about. */
  #asked = new Set<string | undefined>();

  override decode(chunk: JsonObject): AgentEvent[] {
    const events = super.decode(chunk);
    // With `version: 'v6'`, the protocol's own request comes first.
    if (chunk.type === 'tool-approval-request') this.#asked.add(asId(chunk.toolCallId));
    if (chunk.type !== 'data-tool-call-approval') return events;
    const data = asRecord(chunk.data);
    const [toolCallId, runId] = [asId(data.toolCallId), asId(data.runId)];
    if (this.#asked.has(toolCallId)) return events;
    // A request can carry only one decision.
    if (!toolCallId || !runId || this.#asked.size) {
      const error = ownError('approval_unsupported', { setting: "version: 'v6'" });
      return [{ type: 'run-end', status: 'failed', error }];
    }
    this.#asked.add(toolCallId);
    return [
      ...events,
      { type: 'tool-input', toolCallId, name: toText(data.toolName), input: data.args ?? {} },
      { type: 'approval-request', toolCallId, approval: { id: `${runId}::${toolCallId}`, wire: { runId } } },
    ];
  }
}

/** A new message leaves the waiting run behind, since Mastra reads no messages when it resumes. */
export function resumeFieldsOf({ trigger, answered = [] }: AgentRequest): JsonObject | undefined {
  for (const part of trigger === 'answer' ? answered : []) {
    if (part.type !== 'tool' || !part.approval?.wire?.runId) continue;
    const { wire, reason } = part.approval;
    return { runId: wire.runId, toolCallId: part.id, resumeData: { approved: isHeld(part), reason } };
  }
  return undefined;
}
