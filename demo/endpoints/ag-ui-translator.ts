import { randomUUID } from 'node:crypto';
import { type AGUIEvent, EventType, type Interrupt } from '@ag-ui/core';
import type { UIMessageChunk } from 'ai';
import { z } from 'zod';
import type { Subagent, Surface } from '../agent/reports.js';
import { GUARDED } from '../agent/tools.js';

export const answerSchema = z.object({
  approved: z.boolean(),
  reason: z.string().optional(),
  editedArgs: z.record(z.string(), z.unknown()).optional(),
});

/** Turns the chunks of one run into AG-UI events. Each step of the agent is one message. */
export class Translator {
  readonly interrupts: Interrupt[] = [];
  #messageId = randomUUID();
  readonly #openCalls = new Set<string>();
  readonly #toolNames = new Map<string, string>();
  /** By the call that started each. */
  readonly #subagents = new Map<string, Translator>();

  /** `resumed` holds the calls that the client has from the run before. */
  constructor(private readonly resumed: string[]) {}

  translate(chunk: UIMessageChunk): AGUIEvent[] {
    const messageId = this.#messageId;
    const thoughtId = `${messageId}-reasoning`;
    const toolCallId = 'toolCallId' in chunk ? chunk.toolCallId : '';
    if ('toolName' in chunk) this.#toolNames.set(toolCallId, chunk.toolName);
    switch (chunk.type) {
      case 'start-step':
        this.#messageId = randomUUID();
        return [];
      case 'text-start':
        return [{ type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' }];
      case 'text-delta':
        return [{ type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta: chunk.delta }];
      case 'text-end':
        return [{ type: EventType.TEXT_MESSAGE_END, messageId }];
      case 'reasoning-start':
        return [
          { type: EventType.REASONING_START, messageId: thoughtId },
          { type: EventType.REASONING_MESSAGE_START, messageId: thoughtId, role: 'reasoning' },
        ];
      case 'reasoning-delta':
        return [{ type: EventType.REASONING_MESSAGE_CONTENT, messageId: thoughtId, delta: chunk.delta }];
      case 'reasoning-end':
        return [
          { type: EventType.REASONING_MESSAGE_END, messageId: thoughtId },
          { type: EventType.REASONING_END, messageId: thoughtId },
        ];
      case 'tool-input-start':
        if (this.resumed.includes(toolCallId)) return [];
        this.#openCalls.add(toolCallId);
        return [
          { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: chunk.toolName, parentMessageId: messageId },
        ];
      case 'tool-input-delta':
        return [{ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: chunk.inputTextDelta }];
      case 'tool-input-available':
        return this.#openCalls.delete(toolCallId) ? [{ type: EventType.TOOL_CALL_END, toolCallId }] : [];
      case 'tool-output-available':
        return [
          { type: EventType.TOOL_CALL_RESULT, messageId: randomUUID(), toolCallId, content: String(chunk.output) },
        ];
      case 'tool-approval-request': {
        const editedArgs = z.optional(GUARDED[this.#toolNames.get(toolCallId) ?? ''] ?? z.never());
        const responseSchema = z.toJSONSchema(answerSchema.extend({ editedArgs })) as Interrupt['responseSchema'];
        this.interrupts.push({
          id: toolCallId,
          reason: 'tool_call',
          toolCallId,
          message: chunk.reason,
          responseSchema,
        });
        return [];
      }
      case 'data-subagent':
        return this.#translateSubagent(chunk.data as Subagent);
      case 'data-surface': {
        const content = { a2ui_operations: (chunk.data as Surface).operations };
        return [{ type: EventType.ACTIVITY_SNAPSHOT, messageId: randomUUID(), activityType: 'a2ui-surface', content }];
      }
      default:
        return [];
    }
  }

  #translateSubagent({ toolCallId, chunk }: Subagent): AGUIEvent[] {
    const subagentRunId = `${toolCallId}-run`;
    if (chunk.type === 'start') {
      this.#subagents.set(toolCallId, new Translator([]));
      return [{ type: EventType.SUBAGENT_STARTED, subagentRunId, name: 'researcher', parentToolCallId: toolCallId }];
    }
    if (chunk.type === 'finish') return [{ type: EventType.SUBAGENT_FINISHED, subagentRunId }];
    if (chunk.type === 'error') return [{ type: EventType.SUBAGENT_ERROR, subagentRunId, message: chunk.errorText }];
    const events = this.#subagents.get(toolCallId)?.translate(chunk) ?? [];
    return events.map((event) => ({ ...event, subagentRunId }));
  }
}
