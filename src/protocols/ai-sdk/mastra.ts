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
  #hasAsked = false;
  #agents = new MastraAgents();
  /** With `version: 'v6'`, the protocol's own request comes first. Only the data part after it says what would run. */
  #request?: JsonObject;

  override decode(chunk: JsonObject): AgentEvent[] {
    const { type, approvalId, toolCallId } = chunk;
    const request = this.#request;
    const isHeldBack = type === 'tool-approval-request' && toText(approvalId).endsWith(`::${toText(toolCallId)}`);
    this.#request = isHeldBack ? chunk : undefined;
    const data = asRecord(chunk.data);
    const isDescribed = type === 'data-tool-call-approval' && request?.toolCallId === data.toolCallId;
    // The result sums up what was reported as it happened.
    const events = [...(request && !isDescribed ? [request] : []), ...(isHeldBack ? [] : [chunk])]
      .flatMap((one) => super.decode(one))
      .filter(({ within }) => !this.#agents.callIds.has(within?.[0]));
    if (type === 'data-tool-agent') events.push(...this.#agents.decode(chunk));
    if (type === 'data-tool-call-suspended') events.push(questionIn(data));
    if (type === 'data-tool-call-approval') events.push(this.#approvalIn(data, isDescribed));
    return events;
  }

  override done(): AgentEvent[] {
    return [...this.decode({}), ...super.done()];
  }

  /** For a subagent's call, the id is that of the lead agent's. */
  #approvalIn({ toolName, args, ...ids }: JsonObject, isNative: boolean): AgentEvent {
    const [toolCallId, runId] = [asId(ids.toolCallId), asId(ids.runId)];
    // Beside the messages, a request can carry only one decision.
    if (!toolCallId || !runId || (this.#hasAsked && !isNative)) {
      const error = ownError('approval_unsupported', { setting: "version: 'v6'" });
      return { type: 'run-end', status: 'failed', error };
    }
    this.#hasAsked = true;
    const approval = { id: `${runId}::${toolCallId}`, wire: isNative ? undefined : { runId, toolCallId } };
    return { type: 'approval-request', toolCallId, call: { name: toText(toolName), input: args ?? {} }, approval };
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
