// A thread's messages as the store's.
import { type JsonObject, type Message, parseIfJson, type ToolPart, toText } from '../../toolkit/core.js';
import { callsOf, contentOf, isInternal, kindOf, resultOf, speakerOf } from './content.js';

export function readMessages(messages: JsonObject[], maxDepth: number): Message[] {
  const calls = new Map<string, ToolPart>();
  return messages.flatMap((message, index): Message[] => {
    const kind = kindOf(message);
    const call = kind === 'tool' && calls.get(toText(message.tool_call_id));
    if (call) {
      const result = resultOf(message);
      const output = typeof result === 'string' ? parseIfJson(result, maxDepth) : result;
      const isError = message.status === 'error';
      Object.assign(call, isError ? { status: 'failed', error: toText(result) } : { status: 'completed', output });
    }
    if (!kind || kind === 'tool' || isInternal(message)) return [];
    const made = callsOf(message);
    for (const part of made) calls.set(part.id, part);
    const agent = kind === 'ai' && speakerOf(message);
    return [
      {
        id: toText(message.id) || `message-${index}`,
        role: kind === 'ai' ? 'assistant' : 'user',
        status: 'completed',
        parts: [...contentOf(message), ...made],
        ...(agent && { agent }),
      },
    ];
  });
}

/** The store may have more of what a subagent said by now, and keeps that if a snapshot has none. */
export const withoutSubagents = (message: Message): Message => ({
  ...message,
  parts: message.parts.map((part) => (part.type === 'tool' ? { ...part, messages: undefined } : part)),
});
