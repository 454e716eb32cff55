// A thread's messages as the store's.
import { type JsonObject, type Message, parseIfJson, type ToolPart, toText } from '../../toolkit/core.js';
import { callsOf, contentOf, isInternal, kindOf, resultOf, speakerOf } from './content.js';

export function readMessages(messages: JsonObject[], maxDepth: number): Message[] {
  const calls = new Map<string, ToolPart>();
  return messages.flatMap((message): Message[] => {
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
        id: toText(message.id),
        role: kind === 'ai' ? 'assistant' : 'user',
        status: 'completed',
        parts: [...contentOf(message), ...made],
        ...(agent && { agent }),
      },
    ];
  });
}

/** The turns that were made elsewhere, between the last message of `known` that the server has and the new prompt. */
export function turnsBetween(known: readonly Message[], stored: JsonObject[], maxDepth: number): Message[] {
  const ids = new Set(known.map(({ id }) => id));
  const end = stored.findIndex(({ id }) => id === known.at(-1)?.id);
  const start = stored.slice(0, Math.max(end, 0)).findLastIndex(({ id }) => ids.has(toText(id))) + 1;
  const between = start ? readMessages(stored.slice(start, end), maxDepth) : [];
  const first = between.findIndex(({ role }) => role === 'user');
  // With no answer after it, a human message may be one that the graph has added.
  return first >= 0 && between.slice(first).some(({ role }) => role === 'assistant') ? between.slice(first) : [];
}

/** The store may have more of what a subagent said by now, and keeps that if a snapshot has none. */
export const withoutSubagents = (message: Message): Message => ({
  ...message,
  parts: message.parts.map((part) => (part.type === 'tool' ? { ...part, messages: undefined } : part)),
});
