import { toBaseMessages } from '@ai-sdk/langchain';
import {
  createUIMessageStream,
  createUIMessageStreamResponse,
  isToolUIPart,
  type UIMessage,
  type UIMessageChunk,
  validateUIMessages,
} from 'ai';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Verdict } from '../agent/approvals.js';
import type { Progress, Surface } from '../agent/reports.js';
import type { Runner } from '../agent/runner.js';

const requestSchema = z.object({ id: z.string(), messages: z.array(z.unknown()) });

function verdictsIn(message: UIMessage | undefined): Verdict[] {
  return (message?.parts ?? [])
    .filter(isToolUIPart)
    .flatMap(({ state, toolCallId, approval }) =>
      state === 'approval-responded' ? { toolCallId, approved: approval.approved, reason: approval.reason } : [],
    );
}

/** What the tools report as they work. A subagent's progress is its whole message, so its chunks are not needed. */
function translate(chunk: UIMessageChunk): UIMessageChunk[] {
  if (chunk.type === 'data-subagent') return [];
  if (chunk.type === 'data-surface') return [{ type: 'data-a2ui', data: (chunk.data as Surface).operations }];
  if (chunk.type !== 'data-progress') return [chunk];
  const { toolCallId, output } = chunk.data as Progress;
  return [{ type: 'tool-output-available', toolCallId, output, preliminary: true }];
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
        for await (const chunk of chunks) for (const translated of translate(chunk)) writer.write(translated);
      },
    });
    return createUIMessageStreamResponse({ stream });
  });
}
