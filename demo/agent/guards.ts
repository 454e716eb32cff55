// What stands between the model and the tools, so that the page is told what really happened.
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import { ToolMessage } from '@langchain/core/messages';
import type { ChatGeneration, LLMResult } from '@langchain/core/outputs';
import { type AgentMiddleware, createMiddleware, ToolInvocationError } from 'langchain';
import { z } from 'zod';

type Cut = 'length' | 'content-filter';

/** The start of a failed call's answer. Not every protocol sends a call's status back with the history. */
export const FAILED = 'The call failed. ';

/** The start of the answer to a call that the user refused. */
export const DENIED = 'The user denied this call.';

const CUTS: Partial<Record<string, Cut>> = { length: 'length', content_filter: 'content-filter' };

/** Hears why the model stopped, which a streamed message does not say. */
export class CutWatcher extends BaseCallbackHandler {
  readonly name = 'CutWatcher';
  override awaitHandlers = true;
  cut?: Cut;

  /** Ends the run when the model was cut off, since a call that it had begun may lack half of its input. */
  readonly middleware: AgentMiddleware = createMiddleware({
    name: 'StopWhenCut',
    wrapModelCall: async (request, handler) => {
      const reply = await handler(request);
      if (this.cut) throw new Error(`The model stopped early: ${this.cut}.`);
      return reply;
    },
  });

  override handleLLMEnd({ generations }: LLMResult): void {
    const { generationInfo, message } = (generations[0]?.[0] ?? {}) as Partial<ChatGeneration>;
    const facts: Record<string, unknown> = { ...message?.response_metadata, ...generationInfo };
    this.cut = CUTS[String(facts.normalized_finish_reason)];
  }
}

/** What is wrong with an input, in plain sentences, or nothing if it fits. */
export function faultIn(input: unknown, schema: z.ZodType): string | undefined {
  const issues = schema.safeParse(input).error?.issues;
  return issues?.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`).join('\n');
}

/** Gives a failed call a message that people can read. LangChain's own holds a stack trace. */
export function reportResults(onResult: (result: ToolMessage) => void): AgentMiddleware {
  return createMiddleware({
    name: 'ReportResults',
    async wrapToolCall(request, handler) {
      const { tool, toolCall } = request;
      const failure = (content: string): ToolMessage =>
        new ToolMessage({ content, status: 'error', name: toolCall.name, tool_call_id: toolCall.id ?? '' });
      const fault = tool?.schema instanceof z.ZodType && faultIn(toolCall.args, tool.schema);
      if (fault) return failure(`${FAILED}${fault}`);
      try {
        const result = await handler(request);
        if (ToolMessage.isInstance(result)) onResult(result);
        return result;
      } catch (thrown) {
        const error = ToolInvocationError.isInstance(thrown) ? thrown.toolError : (thrown as Error);
        return failure(`${FAILED}${error.message}`);
      }
    },
  });
}
