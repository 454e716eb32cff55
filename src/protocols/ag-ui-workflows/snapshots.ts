import type { AgentEvent } from '../../core/events.js';
import { dataUrl } from '../../core/files/data-urls.js';
import { asId, asRecord, asRecords, asString, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import { readInput } from '../../core/reducers/tool-input.js';
import { readOutput } from '../../core/reducers/tool-outcome.js';
import type { Message, Part, ToolPart } from '../../core/transcript.js';
import { headOf, INSTRUCTIONS_ID, resultEvent, resultWireOf } from '../ag-ui/messages.js';

function readContent(content: Json | undefined): Part[] {
  if (typeof content === 'string') return content ? [{ type: 'text', text: content }] : [];
  return asRecords(content).flatMap((item): Part[] => {
    if (item.type === 'text') return readContent(asString(item.text));
    // Before 1.0, a file was a `binary` part with these fields of its own.
    const older = {
      type: item.data ? 'data' : item.url ? 'url' : 'file',
      value: item.data ?? item.url ?? item.id,
      mimeType: item.mimeType,
    };
    const { type, value, mimeType } = item.type === 'binary' ? older : asRecord(item.source);
    const name = asString(asRecord(item.metadata).filename ?? item.filename);
    if (typeof value !== 'string') return [];
    const mediaType = asString(mimeType) ?? `${item.type === 'document' ? 'application' : toText(item.type)}/*`;
    // The id of a file that a provider holds is no address, so that part goes back as it came.
    if (type === 'file') return [{ type: 'file', mediaType, url: '', name: name ?? value, wire: { content: item } }];
    return [{ type: 'file', mediaType, url: type === 'data' ? dataUrl(mediaType, value) : value, name }];
  });
}

function readCall(call: JsonObject, maxDepth: number): ToolPart {
  const { name, arguments: text } = asRecord(call.function);
  const input = readInput(toText(text ?? ''), maxDepth);
  const wire = pick(call, 'encryptedValue', 'metadata');
  return { type: 'tool', id: asId(call.id) ?? '', name: asString(name) ?? '', status: 'pending', ...input, wire };
}

export function partsOf(message: JsonObject, maxDepth: number): Part[] {
  const { id, role, content = null, activityType, toolCalls } = message;
  if (role === 'activity')
    return [{ type: 'data', name: toText(activityType), id: asId(id), data: content, visible: true }];
  if (role === 'reasoning') return [{ type: 'reasoning', text: asString(content) ?? '' }];
  return [...readContent(content), ...asRecords(toolCalls).map((call) => readCall(call, maxDepth))];
}

/**
 * A snapshot in the transcript's form, where a result is on its call and no message of its own. `kept` stay even if it
 * lacks them.
 */
export function decodeSnapshot(
  snapshot: JsonObject[],
  maxDepth: number,
  kept: Message[] = [],
): { messages: Message[]; strayResults: AgentEvent[] } {
  const messages: Message[] = [];
  const calls = new Map<string, ToolPart>();
  const strayResults: AgentEvent[] = [];
  for (const message of snapshot) {
    const id = asId(message.id);
    if (id === INSTRUCTIONS_ID) continue;
    const toolCallId = asId(message.toolCallId);
    if (message.role !== 'tool' && id) {
      const parts = partsOf(message, maxDepth);
      for (const part of parts) if (part.type === 'tool') calls.set(part.id, part);
      messages.push({ id, ...headOf(message), status: 'completed', parts });
    } else if (toolCallId) {
      const { content = null } = message;
      const error = asId(message.error);
      const call = calls.get(toolCallId);
      if (!call) {
        strayResults.push(
          error
            ? { type: 'tool-error', toolCallId, error }
            : resultEvent(toolCallId, { ...message, content, messageId: id }),
        );
        continue;
      }
      const output = typeof content === 'string' ? readOutput(content, maxDepth) : { output: content };
      Object.assign(call, error ? { status: 'failed', error } : { status: 'completed', ...output });
      call.wire = { ...call.wire, ...resultWireOf({ ...message, messageId: id }) };
    }
  }
  const ids = new Set(messages.map(({ id }) => id));
  return { messages: messages.concat(kept.filter(({ id }) => !ids.has(id))), strayResults };
}

export const runIdOf = ({ wire }: Message): string | undefined => asId(wire?.subagentRunId);

/** A list of every agent's messages, with each subagent's in a call: the one that has its run's id, or else a new one. */
export function nestByRun(messages: Message[]): Message[] {
  const calls = new Map<string, ToolPart>();
  const lead: Message[] = [];
  for (const message of messages) {
    const id = runIdOf(message);
    if (id && !calls.has(id)) {
      const call: ToolPart = { type: 'tool', id, name: '', status: 'completed' };
      calls.set(id, call);
      lead.push({ id, role: 'assistant', status: 'completed', parts: [call] });
    }
    (id ? ((calls.get(id) as ToolPart).messages ??= []) : lead).push(message);
    for (const part of message.parts) if (part.type === 'tool') calls.set(part.id, part);
  }
  return lead;
}
