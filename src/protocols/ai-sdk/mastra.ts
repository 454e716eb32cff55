// By default, Mastra's `handleChatStream` asks for approval in a data part, and resumes from fields of the request.
import { ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, type JsonObject, parseIfJson, toText } from '../../core/json/json.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { isHeld } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import { requestOf } from '../../core/transcript.js';
import { errorMessageIn } from '../shared/reading.js';
import { AiSdkDecoder } from './decoder.js';
import { MastraAgents } from './mastra-agents.js';

/** A tool that suspends itself asks the user for what its schema describes. */
function questionIn({ runId, toolCallId, suspendPayload: payload, resumeSchema }: JsonObject): AgentEvent {
  const schema = typeof resumeSchema === 'string' ? parseIfJson(resumeSchema, DEFAULT_LIMITS.jsonDepth) : resumeSchema;
  const message = errorMessageIn(asRecord(payload).question ?? payload) ?? toText(payload, 2);
  const id = `${toText(runId)}::${toText(toolCallId)}`;
  return { type: 'question', question: { id, message, schema, wire: { runId, toolCallId } } };
}

/** For live responses only. In a stored message, the data part stays after the decision. */
export class MastraAwareDecoder extends AiSdkDecoder {
  /** The calls that this response has asked about. */
  #asked = new Set<string | undefined>();

  #agents = new MastraAgents();

  override decode(chunk: JsonObject): AgentEvent[] {
    // The result sums up what was reported as it happened.
    const events = super.decode(chunk).filter(({ within }) => !this.#agents.callIds.has(within?.[0]));
    if (chunk.type === 'data-tool-agent') return [...events, ...this.#agents.decode(chunk)];
    if (chunk.type === 'data-tool-call-suspended') return [...events, questionIn(asRecord(chunk.data))];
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
    const { wire: { runId, toolCallId = part.id } = {}, reason } = requestOf(part) ?? {};
    const resumeData = part.type === 'tool' ? { approved: isHeld(part), reason } : part.answer;
    if (runId && resumeData !== undefined) return { runId, toolCallId, resumeData };
  }
  return undefined;
}
