import { toBaseMessages } from '@ai-sdk/langchain';
import {
  createUIMessageStream,
  createUIMessageStreamResponse,
  isToolUIPart,
  type UIMessage,
  validateUIMessages,
} from 'ai';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Runner, Verdict } from '../agent/runner.js';

const requestSchema = z.object({ id: z.string(), messages: z.array(z.unknown()) });

function verdictsIn(message: UIMessage | undefined): Verdict[] {
  return (message?.parts ?? [])
    .filter(isToolUIPart)
    .flatMap(({ state, toolCallId, approval }) =>
      state === 'approval-responded' ? { toolCallId, approved: approval.approved, reason: approval.reason } : [],
    );
}

export function aiSdkEndpoint(runner: Runner): Hono {
  return new Hono().post('/', async ({ req }) => {
    const { id, ...body } = requestSchema.parse(await req.json());
    const messages = await validateUIMessages(body);
    const verdicts = verdictsIn(messages.at(-1));
    const chunks = verdicts.length
      ? runner.resume(id, verdicts, req.raw.signal)
      : runner.start(id, await toBaseMessages(messages), req.raw.signal);
    const stream = createUIMessageStream({
      originalMessages: messages,
      execute: async ({ writer }) => {
        for await (const chunk of chunks) writer.write(chunk);
      },
    });
    return createUIMessageStreamResponse({ stream });
  });
}
