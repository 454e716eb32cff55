// A tool that runs a subagent gives that agent's `UIMessage` as its output, whole, each time that it has grown.
import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asRecords, type Json, type JsonObject, sameJson, toText } from '../../core/json/json.js';
import { chunksOf } from './stored-parts.js';

/** The parts of a subagent's message, if this output is one. Mastra gives only the agent's calls and its last words. */
function partsOfOutput(output: Json | undefined): JsonObject[] | undefined {
  const { role, parts, text, subAgentThreadId, subAgentToolResults: calls } = asRecord(output);
  if (role === 'assistant' && Array.isArray(parts)) return asRecords(parts);
  if (!subAgentThreadId && !calls) return undefined;
  return [
    ...asRecords(calls).map(({ args: input, result: output, isError, ...call }) =>
      isError
        ? { ...call, input, state: 'output-error', errorText: toText(output) }
        : { ...call, input, state: 'output-available', output },
    ),
    { type: 'text', text },
  ];
}

const isText = ({ type }: JsonObject): boolean => type === 'text' || type === 'reasoning';

/** Whether a part can have grown into another. */
const isStartOf = (before: JsonObject, part: JsonObject = {}): boolean =>
  before.type === part.type &&
  before.toolCallId === part.toolCallId &&
  toText(part.text).startsWith(toText(before.text));

/** The chunks that turn a part into its later form. */
function chunksBetween(before: JsonObject | undefined, part: JsonObject, id: string): JsonObject[] {
  if (sameJson(before, part) || part.type === 'step-start') return [];
  const type = toText(part.type);
  if (isText(part)) {
    const delta = toText(part.text).slice(toText(before?.text).length);
    return [
      ...(delta ? [{ type: `${type}-delta`, id, delta }] : []),
      { type: part.state === 'streaming' ? '' : `${type}-end`, id },
    ];
  }
  // The server runs a subagent's calls, even if the page has a tool of that name.
  const chunks = chunksOf(part.toolCallId ? { ...part, providerExecuted: true } : part);
  if (part.state !== 'input-streaming') return chunks;
  return before ? [] : [{ ...chunks[0], type: 'tool-input-start' }];
}

/** The events that bring a call's subagent from one output to the next. `decode` reads a chunk, and no subagent in it. */
export function subagentEvents(
  within: string[],
  before: Json | undefined,
  output: Json | undefined,
  decode: (chunk: JsonObject) => AgentEvent[],
): AgentEvent[] {
  const parts = partsOfOutput(output);
  if (!parts) return [];
  const shown = partsOfOutput(before) ?? [];
  const hasGrown = shown.every((part, index) => isStartOf(part, parts[index]));
  const events = parts.flatMap((part, index) => {
    const earlier = hasGrown ? shown[index] : undefined;
    const callId = asId(part.toolCallId);
    const own = chunksBetween(earlier, part, String(index)).flatMap(decode);
    const nested = callId ? subagentEvents([...within, callId], earlier?.output, part.output, decode) : [];
    // A subagent's events come after its call's input, and before the result that ends it.
    return [...own.slice(0, 1), ...nested, ...own.slice(1)];
  });
  const reset: AgentEvent[] = hasGrown ? [] : [{ type: 'step-reset' }];
  return [...reset, ...events].map((event) => ({ within, ...event }));
}
