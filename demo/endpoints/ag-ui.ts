import { randomUUID } from 'node:crypto';
import { type AGUIEvent, EventType, type Interrupt, type Message } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import type { UIMessageChunk } from 'ai';
import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import { type Chunks, errorIn, type Runner, type Verdict } from '../agent/runner.js';
import { mailSchema } from '../agent/tools.js';
import { addEvent } from './ag-ui-messages.js';
import { toHistory } from './history.js';

const answerSchema = z.object({
  approved: z.boolean(),
  reason: z.string().optional(),
  editedArgs: mailSchema.optional(),
});

/** Turns the chunks of one run into AG-UI events. Each step of the agent is one message. */
class Translator {
  readonly interrupts: Interrupt[] = [];
  #messageId = randomUUID();
  readonly #openCalls = new Set<string>();

  /** `resumed` holds the calls that the client has from the run before. */
  constructor(private readonly resumed: string[]) {}

  translate(chunk: UIMessageChunk): AGUIEvent[] {
    const messageId = this.#messageId;
    const thoughtId = `${messageId}-reasoning`;
    const toolCallId = 'toolCallId' in chunk ? chunk.toolCallId : '';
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
        const responseSchema = z.toJSONSchema(answerSchema) as Interrupt['responseSchema'];
        this.interrupts.push({
          id: toolCallId,
          reason: 'tool_call',
          toolCallId,
          message: chunk.reason,
          responseSchema,
        });
        return [];
      }
      default:
        return [];
    }
  }
}

async function* eventsOf(
  chunks: Chunks,
  { threadId, runId, messages }: { threadId: string; runId: string; messages: Message[] },
  resumed: string[],
): AsyncGenerator<AGUIEvent> {
  const translator = new Translator(resumed);
  yield { type: EventType.RUN_STARTED, threadId, runId };
  for await (const chunk of chunks) {
    const error = errorIn(chunk);
    if (error) return yield { type: EventType.RUN_ERROR, ...error };
    for (const event of translator.translate(chunk)) {
      addEvent(messages, event);
      yield event;
    }
    // A result event cannot say that its call failed. Only a message can, and so a snapshot does.
    if (chunk.type === 'tool-output-error') {
      const { toolCallId, errorText } = chunk;
      messages.push({ id: randomUUID(), role: 'tool', toolCallId, content: errorText, error: errorText });
      yield { type: EventType.MESSAGES_SNAPSHOT, messages };
    }
  }
  const { interrupts } = translator;
  const outcome = interrupts.length ? { type: 'interrupt' as const, interrupts } : { type: 'success' as const };
  yield { type: EventType.RUN_FINISHED, threadId, runId, outcome };
}

export function agUiEndpoint(runner: Runner): Hono {
  return new Hono().post('/', async (context) => {
    const { threadId, runId, messages, resume = [] } = RunAgentInputSchema.parse(await context.req.json());
    const { signal } = context.req.raw;
    // If all were canceled, as by Stop, the user has refused nothing, and the turn starts again from its messages.
    const isResuming = resume.some(({ status }) => status === 'resolved') && messages.at(-1)?.role !== 'user';
    const verdicts = (isResuming ? resume : []).map(({ interruptId, status, payload }): Verdict => {
      const { approved, reason, editedArgs } = answerSchema.parse(
        status === 'resolved' ? payload : { approved: false },
      );
      return { toolCallId: interruptId, approved, reason, input: editedArgs };
    });
    const chunks = isResuming
      ? runner.resume(threadId, verdicts, signal)
      : runner.start(threadId, toHistory(messages), signal);

    const encoder = new EventEncoder({ accept: context.req.header('accept') });
    const resumed = verdicts.map(({ toolCallId }) => toolCallId);
    context.header('content-type', encoder.getContentType());
    return stream(context, async (body) => {
      for await (const event of eventsOf(chunks, { threadId, runId, messages }, resumed))
        await body.write(encoder.encodeBinary(event));
    });
  });
}
