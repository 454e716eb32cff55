import { AsyncLocalStorage } from 'node:async_hooks';
import { toUIMessageStream } from '@ai-sdk/langchain';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { isToolUIPart, readUIMessageStream, type UIMessage, type UIMessageChunk } from 'ai';
import { createAgent, tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import type { Progress, Subagent } from './reports.js';
import { listIn } from './turn.js';

const INSTRUCTIONS =
  'Search the manual for what you are asked, and report in a few lines, in the language of the task.';

/** Inside the lead agent's run, LangGraph would stream a subagent's words as the lead's own. */
const outsideAnyRun = AsyncLocalStorage.snapshot();

/** A tool that hands a task to a second agent. It reports that agent's chunks, and the message that they add up to. */
export function createResearcher(model: BaseChatModel, webSearch: StructuredToolInterface): StructuredToolInterface {
  const agent = createAgent({ model, tools: [webSearch], systemPrompt: INSTRUCTIONS });
  return tool(
    async ({ task }, { toolCallId, writer, signal }: ToolRuntime) => {
      const run = await outsideAnyRun(() =>
        agent.stream({ messages: [{ role: 'user', content: task }] }, { streamMode: ['values', 'messages'], signal }),
      );
      const stream = toUIMessageStream(run).pipeThrough(
        new TransformStream<UIMessageChunk, UIMessageChunk>({
          transform(chunk, next) {
            if (!signal?.aborted) writer?.({ type: 'subagent', toolCallId, chunk } satisfies Subagent);
            next.enqueue(chunk);
          },
        }),
      );
      let parts: UIMessage['parts'] = [];
      for await (const message of readUIMessageStream({ stream, terminateOnError: true })) {
        writer?.({ type: 'progress', toolCallId, output: message } satisfies Progress);
        ({ parts } = message);
      }
      const outputs = parts.filter(isToolUIPart).map(({ output }) => String(output));
      const report = parts.findLast((part) => part.type === 'text')?.text;
      return JSON.stringify({ results: listIn(outputs, 'results'), report });
    },
    {
      name: 'ask_researcher',
      description: 'Hands one question about the manual to a subagent. Several can work at once.',
      schema: z.object({ task: z.string() }),
    },
  );
}
