import { randomUUID } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { checkVerdict, type Verdict } from '../agent/approvals.js';
import type { Surface } from '../agent/reports.js';
import { type Chunks, errorIn, type Runner } from '../agent/runner.js';
import { toHistory } from './history.js';

const callSchema = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });
const messageSchema = z
  .object({
    role: z.string(),
    content: z.union([z.string(), z.array(z.unknown())]).nullable(),
    tool_calls: z.array(callSchema).optional(),
    tool_call_id: z.string().optional(),
  })
  .transform(({ tool_calls, tool_call_id, ...rest }) => ({ ...rest, toolCalls: tool_calls, toolCallId: tool_call_id }));
const requestSchema = z.object({ session_id: z.string(), messages: z.array(messageSchema) });
const confirmSchema = z.object({
  session_id: z.string(),
  tool_call_id: z.string(),
  approved: z.boolean(),
  arguments: z.string().optional(),
  reason: z.string().optional(),
});

const taskOf = (toolCallId: string): string => `task-${toolCallId}`;

/** An approval holds up a task, so each call that needs one is a task of its own. */
async function* framesOf(chunks: Chunks, verdicts: Verdict[]): AsyncGenerator<object> {
  let id = randomUUID();
  const isResumed = (callId: string): boolean => verdicts.some(({ toolCallId }) => toolCallId === callId);
  if (!verdicts.length) yield { type: 'message.created', message: { id, role: 'assistant' } };
  for await (const chunk of chunks) {
    const callId = 'toolCallId' in chunk ? chunk.toolCallId : '';
    const error = errorIn(chunk);
    if (error) return yield { type: 'error', ...error };
    switch (chunk.type) {
      case 'reasoning-start':
        // The protocol has no frame for reasoning, but a message may open with it.
        id = randomUUID();
        yield { type: 'message.token', id, content: '<think>' };
        break;
      case 'reasoning-end':
        yield { type: 'message.token', id, content: '</think>' };
        break;
      case 'reasoning-delta':
      case 'text-delta':
        yield { type: 'message.token', id, content: chunk.delta };
        break;
      case 'data-surface':
        yield { type: 'message.token', id, content: `${(chunk.data as Surface).fallback}\n\n` };
        break;
      case 'tool-input-available':
        if (isResumed(callId)) break;
        yield { type: 'tool_call.created', id: callId, name: chunk.toolName, arguments: JSON.stringify(chunk.input) };
        break;
      case 'tool-approval-request':
        yield {
          type: 'task.waiting_confirmation',
          task_id: taskOf(callId),
          tool_call_id: callId,
          impact: chunk.reason,
        };
        break;
      case 'tool-output-available':
      case 'tool-output-error': {
        const outcome = 'output' in chunk ? { result: chunk.output } : { error: chunk.errorText };
        yield { type: 'tool_call.result', id: callId, ...outcome };
      }
    }
    // The call's own card says how it ended. Its task was only to get a decision.
    if (chunk.type.startsWith('tool-output-') && isResumed(callId)) {
      yield { type: 'task.status', task_id: taskOf(callId), status: 'completed' };
    }
  }
}

function reply(context: Context, chunks: Chunks, verdicts: Verdict[] = []): Response {
  return streamSSE(context, async (body) => {
    for await (const frame of framesOf(chunks, verdicts)) {
      await body.writeSSE({ event: 'message', data: JSON.stringify(frame) });
    }
  });
}

export function agentRuntimeEndpoint(runner: Runner): Hono {
  /** Answers come one at a time, and the agent goes on when it has them all. */
  const answered = new Map<string, Verdict[]>();
  return new Hono()
    .post('/chat', async (context) => {
      const { session_id: threadId, messages } = requestSchema.parse(await context.req.json());
      answered.delete(threadId);
      return reply(context, runner.start(threadId, toHistory(messages), context.req.raw.signal));
    })
    .post('/confirm', async (context) => {
      const {
        session_id: threadId,
        tool_call_id: toolCallId,
        ...answer
      } = confirmSchema.parse(await context.req.json());
      const waiting = runner.waitingIn(threadId);
      if (!waiting.has(toolCallId)) throw new HTTPException(409, { message: 'That call does not wait for approval.' });
      const input = answer.arguments ? (JSON.parse(answer.arguments) as Verdict['input']) : undefined;
      const verdict = { ...answer, toolCallId, input };
      checkVerdict(verdict, waiting);
      const verdicts = [...(answered.get(threadId) ?? []), verdict];
      answered.set(threadId, verdicts);
      if (![...waiting.keys()].every((id) => verdicts.some((verdict) => verdict.toolCallId === id)))
        return context.json({ ok: true });
      answered.delete(threadId);
      return reply(context, runner.resume(threadId, verdicts, context.req.raw.signal), verdicts);
    });
}
