import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asRecords, asString, isRecord, type JsonObject } from '../../core/json/json.js';
import { readStatus } from '../../core/reducers/task.js';
import type { AgentRequest } from '../../core/request.js';
import { isFinished, type Status } from '../../core/transcript.js';
import type { Decoder } from '../protocol.js';
import { inputIn } from '../shared/model-output.js';
import { errorMessageIn, failureIn, usageEvents } from '../shared/reading.js';

const COMPLETED: AgentEvent = { type: 'run-end', status: 'completed' };

/** The agent's role has many names, such as `ai` and `model`, so the others are listed. */
const isOthers = ({ role }: JsonObject): boolean =>
  /^(user|human|system|developer|tool|function)$/i.test(asString(role) ?? '');

export class AgentRuntimeDecoder implements Decoder {
  #taskStatuses = new Map<string, Status>();
  /** The task that each approval blocks, by call. */
  #heldTasks = new Map<string, string>();
  /** Messages in other roles, which only repeat the request. */
  #alreadyShown = new Set<string | undefined>();

  constructor({ messages }: AgentRequest) {
    for (const part of messages.at(-1)?.parts ?? []) {
      const taskId = part.type === 'tool' && part.approval?.unsent && asId(part.approval.wire?.taskId);
      if (taskId) this.#heldTasks.set(part.id, taskId);
    }
  }

  decode(frame: JsonObject): AgentEvent[] {
    const id = asId(frame.id);
    switch (frame.type) {
      case 'message.created': {
        const message = asRecord(frame.message);
        const messageId = asId(message.id);
        const isEcho = isOthers(message);
        if (messageId) this.#alreadyShown[isEcho ? 'add' : 'delete'](messageId);
        return isEcho ? [] : [{ type: 'message-start', messageId }];
      }
      case 'message.token':
      case 'token': {
        const text = asString(frame.content);
        return text && !this.#alreadyShown.has(id) ? [{ type: 'text-delta', messageId: id, text }] : [];
      }
      case 'tool_call.created':
        return [this.#call(id, frame)];
      case 'tool_call.result':
        return id ? this.#result(id, frame) : [];
      case 'task.waiting_confirmation':
        return this.#approval(frame);
      case 'task.status':
        return this.#task(asId(frame.task_id), frame);
      case 'task.updated':
        this.#track(asId(asRecord(frame.task).id) ?? id ?? 'task', asRecord(frame.task));
        return frame.task == null ? [] : [{ type: 'data', name: 'task', id, data: frame.task }];
      case 'artifact.updated':
        return frame.artifact == null ? [] : [{ type: 'data', name: 'artifact', id, data: frame.artifact }];
      case 'error':
        return [failureIn(frame)];
      default:
        return [];
    }
  }

  decodeWhole(body: JsonObject): AgentEvent[] | undefined {
    // Anthropic's response is an assistant message too.
    if (body.type === 'message' && Array.isArray(body.content)) return undefined;
    const message = isRecord(body.message) ? body.message : body;
    if (isOthers(message) || !('content' in message || message.tool_calls)) return undefined;
    return [
      { type: 'text-delta', messageId: asId(message.id), text: asString(message.content) ?? '' },
      ...asRecords(message.tool_calls).map((call) => this.#call(asId(call.id), asRecord(call.function ?? call))),
      ...usageEvents([asRecord(body.usage)], body.model),
      COMPLETED,
    ];
  }

  done(): AgentEvent[] {
    return this.close();
  }

  close(): AgentEvent[] {
    return [...this.#taskStatuses.values()].includes('running') ? [] : [COMPLETED];
  }

  isIdle(): boolean {
    return this.#taskStatuses.size > 0 && [...this.#taskStatuses.values()].every(isFinished);
  }

  #call(toolCallId: string = newId(), call: JsonObject): AgentEvent {
    return { type: 'tool-input', toolCallId, name: asString(call.name) ?? '', ...inputIn(call.arguments) };
  }

  #result(toolCallId: string, frame: JsonObject): AgentEvent[] {
    const error = errorMessageIn(frame.error);
    const events: AgentEvent[] = [
      error ? { type: 'tool-error', toolCallId, error } : { type: 'tool-result', toolCallId, output: frame.result },
    ];
    const id = this.#heldTasks.get(toolCallId);
    this.#heldTasks.delete(toolCallId);
    if (id && ![...this.#heldTasks.values()].includes(id))
      events.push({ type: 'task', task: { id, status: 'running' } });
    return events;
  }

  #approval(frame: JsonObject): AgentEvent[] {
    const [taskId, toolCallId] = [asId(frame.task_id), asId(frame.tool_call_id)];
    const events = this.#task(taskId, { status: 'waiting_confirmation' });
    if (!toolCallId) return events;
    if (taskId) this.#heldTasks.set(toolCallId, taskId);
    const approval = {
      id: toolCallId,
      impact: asString(frame.impact),
      editable: true,
      wire: { taskId: frame.task_id },
    };
    return [...events, { type: 'approval-request', toolCallId, approval, pauses: true }];
  }

  #task(id: string | undefined, update: JsonObject): AgentEvent[] {
    if (!id) return [];
    this.#track(id, update);
    return [{ type: 'task', task: { id, status: asString(update.status), error: errorMessageIn(update.error) } }];
  }

  #track(id: string, update: JsonObject): void {
    const status = readStatus(asString(update.status));
    if (status && !isFinished(this.#taskStatuses.get(id) ?? 'pending')) this.#taskStatuses.set(id, status);
  }
}
