import { randomUUID } from 'node:crypto';
import { type AGUIEvent, EventType, type Message } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import type { Verdict } from '../agent/approvals.js';
import { type Chunks, errorIn, type Runner } from '../agent/runner.js';
import { addEvent } from './ag-ui-messages.js';
import { answerSchema, Translator } from './ag-ui-translator.js';
import { toHistory } from './history.js';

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
      if (!('subagentRunId' in event)) addEvent(messages, event);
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
