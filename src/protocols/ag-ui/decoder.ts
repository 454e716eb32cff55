import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asRecords, asString, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import type { AgentRequest } from '../../core/request.js';
import { type Message, partsIn, type ToolPart } from '../../core/transcript.js';
import type { Decoder } from '../protocol.js';
import { failureIn, usageEvents } from '../shared/reading.js';
import { isCall } from '../shared/writing.js';
import { ChunkExpander } from './chunks.js';
import { headOf, isUnstreamed, resultEvent } from './messages.js';
import type { UnstreamedCalls } from '../ag-ui-workflows/unstreamed-calls.js';
import type { Workflow } from '../ag-ui-workflows/workflow.js';
import type { GetWorkflows } from '../ag-ui-workflows/workflows.js';

function usageIn({ usage }: JsonObject): AgentEvent[] {
  const reports = asRecords(Array.isArray(usage) ? usage : [usage]);
  // Each report is the sum for one model, and nothing says which of several wrote the answer.
  return usageEvents(reports, reports.at(-1)?.model, reports[1] && [{ totalTokens: 0 }]);
}

export class AgUiDecoder implements Decoder {
  #chunks: ChunkExpander;
  #request: AgentRequest;
  #workflow?: Workflow;
  #workflows: GetWorkflows;
  #maxDepth: number;
  #callCounts = new Map<string, number>();
  /** The names of the calls that have no result yet. */
  #unanswered = new Map<string, string>();
  /** The messages of this response. One that is a result has its call's id. */
  #messages = new Map<string | undefined, string | undefined>();
  /**
   * The ids of what is already shown and may be streamed back: the user's messages, and the calls of a turn being
   * closed.
   */
  #alreadyShown: Set<string | undefined>;
  /** The message for calls that name no parent, until a result or text comes between them. */
  #callMessageId?: string;
  /** The message for reasoning from servers before 1.0, which has no ids. */
  #thinkingId?: string;
  /** LangGraph's `on_interrupt` events, which the run's outcome may repeat. */
  #interruptEvents: JsonObject[] = [];
  /** The version that the server states, which decides what a result may hold. */
  #callWire?: JsonObject;
  #unstreamed?: UnstreamedCalls;
  /** Set while a review is being closed: the user messages, of which the server has not had the latest yet. */
  #delayedMessages?: Message[];

  constructor(request: AgentRequest, { jsonDepth }: Limits, workflows: GetWorkflows) {
    const { messages, answered = [] } = request;
    const approved = answered.filter((part): part is ToolPart => part.status === 'pending');
    if (approved.length) this.#unstreamed = new (workflows().UnstreamedCalls)(approved.filter(isUnstreamed), jsonDepth);
    this.#request = request;
    this.#workflows = workflows;
    this.#maxDepth = jsonDepth;
    this.#chunks = new ChunkExpander(jsonDepth);
    const userMessages = messages.filter(({ role }) => role === 'user');
    if (answered.length && workflows().onlyClosesReview(request)) this.#delayedMessages = userMessages;
    const calls = this.#delayedMessages ? partsIn(messages).filter(isCall) : [];
    this.#alreadyShown = new Set([...userMessages, ...calls].map(({ id }) => id));
  }

  decode(frame: JsonObject): AgentEvent[] {
    return this.#chunks
      .expand(frame)
      .flatMap((event) => this.#unstreamed?.rename(event) ?? [event])
      .flatMap((event) => this.#decodeOne(event));
  }

  #decodeOne(frame: JsonObject): AgentEvent[] {
    const { type, subagentRunId, metadata } = frame;
    if (type === 'MESSAGES_SNAPSHOT' || type === 'STEP_STARTED' || subagentRunId || metadata)
      this.#workflow ??= new (this.#workflows().Workflow)(
        this.#request.messages,
        this.#maxDepth,
        this.#delayedMessages,
      );
    for (const { id, messageId = id, parentMessageId, role, toolCallId } of [frame, ...asRecords(frame.messages)])
      this.#messages.set(
        asId(parentMessageId ?? messageId),
        role === 'tool' || type === 'TOOL_CALL_RESULT' ? asId(toolCallId) : undefined,
      );
    const events = this.#text(frame) ?? this.#call(frame) ?? this.#other(frame);
    return this.#workflow?.decode(frame, events) ?? events;
  }

  #text(frame: JsonObject): AgentEvent[] | undefined {
    const [, family, stage] =
      /^(TEXT|REASONING|THINKING_TEXT)_MESSAGE_(START|CONTENT|END)$/.exec(toText(frame.type)) ?? [];
    if (!family) return undefined;
    const kind = family === 'TEXT' ? 'text' : 'reasoning';
    const messageId =
      asId(frame.messageId) ?? (family === 'THINKING_TEXT' ? (this.#thinkingId ??= newId()) : undefined);
    if (this.#alreadyShown.has(messageId)) return [];
    const part = { messageId, partId: messageId };
    if (stage === 'CONTENT') return [{ type: `${kind}-delta`, ...part, text: asString(frame.delta) ?? '' }];
    this.#callMessageId = undefined;
    if (stage === 'END') {
      this.#thinkingId = undefined;
      return [{ type: `${kind}-end`, ...part }];
    }
    return [
      { type: 'message-start', messageId, ...headOf(frame) },
      { type: `${kind}-start`, ...part },
    ];
  }

  #call(frame: JsonObject): AgentEvent[] | undefined {
    const toolCallId = asId(frame.toolCallId);
    if (!toolCallId || this.#alreadyShown.has(toolCallId)) return undefined;
    switch (frame.type) {
      case 'TOOL_CALL_START': {
        this.#callCounts.set(toolCallId, (this.#callCounts.get(toolCallId) ?? 0) + 1);
        const messageId =
          asId(frame.parentMessageId) ?? (this.#callMessageId ??= newId()) + toText(frame.subagentRunId);
        const name = asString(frame.toolCallName) ?? '';
        this.#unanswered.set(toolCallId, name);
        return [{ type: 'tool-start', toolCallId, name, messageId, wire: this.#callWire }];
      }
      case 'TOOL_CALL_ARGS':
        return [{ type: 'tool-input-delta', toolCallId, text: toText(frame.delta ?? '') }];
      case 'TOOL_CALL_END':
        return [{ type: 'tool-input', toolCallId }];
      case 'TOOL_CALL_RESULT':
        this.#callMessageId = undefined;
        this.#unanswered.delete(toolCallId);
        return [resultEvent(toolCallId, frame)];
      default:
        return undefined;
    }
  }

  #other(frame: JsonObject): AgentEvent[] {
    const messageId = asId(frame.messageId);
    const name = asString(frame.activityType) ?? '';
    switch (frame.type) {
      case 'RUN_STARTED':
        this.#chunks = new ChunkExpander(this.#maxDepth);
        this.#callWire = pick(frame, 'protocolVersion');
        return [{ type: 'run-start' }];
      case 'RUN_FINISHED':
        return [...usageIn(frame), ...this.#finish(asRecord(frame.outcome))];
      case 'RUN_ERROR':
        return [...usageIn(frame), failureIn(frame)];
      case 'REASONING_ENCRYPTED_VALUE': {
        const [id = '', wire] = [asId(frame.entityId), pick(frame, 'encryptedValue')];
        if (frame.subtype === 'tool-call') return [{ type: 'tool-wire', toolCallId: id, wire }];
        const toolCallId = this.#messages.get(id);
        if (toolCallId)
          return [{ type: 'tool-wire', toolCallId, wire: { resultEncryptedValue: frame.encryptedValue } }];
        return this.#messages.has(id) ? [{ type: 'message-start', messageId: id, wire }] : [];
      }
      case 'STATE_SNAPSHOT':
        return frame.snapshot === undefined ? [] : [{ type: 'state-snapshot', state: frame.snapshot }];
      case 'STATE_DELTA':
        return [{ type: 'state-patch', patch: frame.delta ?? [] }];
      case 'ACTIVITY_SNAPSHOT':
        return [
          {
            type: 'data',
            name,
            id: messageId,
            messageId,
            data: frame.content ?? null,
            visible: true,
            keep: frame.replace === false,
          },
        ];
      case 'ACTIVITY_DELTA':
        return messageId ? [{ type: 'data-patch', name, id: messageId, patch: frame.patch ?? [] }] : [];
      case 'CUSTOM':
        if (frame.name !== 'on_interrupt')
          return [{ type: 'data', name: toText(frame.name), data: frame.value ?? null }];
        this.#interruptEvents.push(frame);
        return [];
      case 'RAW':
        return [{ type: 'custom', name: 'raw', value: pick(frame, 'event', 'source') }];
      default:
        return [];
    }
  }

  /** Some servers run their own calls only once they have the results of the page's, so those must not wait for them. */
  #leaveToServer(): AgentEvent[] {
    const own = [...this.#unanswered].filter(([, name]) => !this.#request.tools.some((tool) => tool.name === name));
    if (own.length === this.#unanswered.size) return [];
    return own.map(([toolCallId]) => ({ type: 'tool-wire', toolCallId, wire: { providerExecuted: true } }));
  }

  #finish(outcome: JsonObject): AgentEvent[] {
    if (outcome.type === 'cancelled') return [{ type: 'run-end', status: 'interrupted' }];
    const [listed, announced] = [asRecords(outcome.interrupts), this.#interruptEvents.splice(0)];
    const interrupts =
      listed.length || announced.length
        ? this.#workflows().decodeInterrupts(
            listed,
            announced,
            this.#callCounts,
            this.#maxDepth,
            this.#workflow?.subagents,
          )
        : [];
    const paused = this.#delayedMessages && true;
    // A review that the agent opens meanwhile would delay the user message too.
    const cancellations = interrupts.flatMap((event): AgentEvent[] =>
      paused && event.type === 'approval-request'
        ? [{ type: 'answer', id: event.approval.id, answer: { canceled: true } }]
        : [],
    );
    return [
      ...this.#leaveToServer(),
      ...interrupts,
      ...cancellations,
      { type: 'run-end', status: 'completed', paused },
    ];
  }
}
