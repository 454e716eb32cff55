import { describeThrown } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { dataUrl } from '../../core/files/data-urls.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asString, isRecord, type Json, type JsonObject, toText } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import { AgentStore } from '../../core/store/whole-store.js';
import type { Message, Part } from '../../core/transcript.js';

/** Gives up on the message that is being read. */
export function unreadable(field: string): never {
  throw new TypeError(`its "${field}" is missing or not of this protocol`);
}

export function listIn(value: Json | undefined, field: string): JsonObject[] {
  return Array.isArray(value) && value.every(isRecord) ? value : unreadable(field);
}

/** A stored message is a response that arrived whole, so a history is read by playing its events into a store. */
export function importer(read: (message: JsonObject, limits: Limits, previous: JsonObject) => AgentEvent[]) {
  return (messages: JsonObject[], limits: Limits): Message[] => {
    // When these things happened is not known, so the clock gives no time. The client maps tools afterwards.
    const store = new AgentStore({
      limits,
      toolParts: { write_todos: null },
      now: () => undefined as unknown as number,
    });
    let isInAssistantMessage = false;
    const endAssistantMessage = (): void =>
      void (isInAssistantMessage && store.apply({ type: 'run-end', status: 'completed' }));
    messages.forEach((message, index) => {
      try {
        for (const event of read(asRecord(message), limits, asRecord(messages[index - 1]))) {
          if (event.type === 'message') endAssistantMessage();
          isInAssistantMessage = event.type !== 'message';
          store.apply(event);
        }
      } catch (thrown) {
        throw new TypeError(`messages[${index}] cannot be read: ${describeThrown(thrown)}.`, { cause: thrown });
      }
    });
    endAssistantMessage();
    const ids = new Set<string>();
    return store.getTranscript().messages.map((message) => {
      if (ids.has(message.id)) message.id = newId();
      ids.add(message.id);
      return message;
    });
  };
}

/** A user or system message. */
export function prompt({ id, role }: JsonObject, parts: Part[], wire?: JsonObject): AgentEvent[] {
  if (role !== 'user' && role !== 'system' && role !== 'developer') unreadable('role');
  return [
    {
      type: 'message',
      message: { id: asId(id) ?? newId(), role: role === 'user' ? role : 'system', status: 'completed', parts, wire },
    },
  ];
}

/** The text and files of a user message, in the form of any of the three providers. */
export function promptParts(content: Json | undefined, protocol: string): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return listIn(content, 'content').map((item): Part => {
    if (typeof item.text === 'string') return { type: 'text', text: item.text };
    const kind = /image|audio|document|file|upload|search_result/.exec(toText(item.type))?.[0] ?? unreadable('content');
    const file: JsonObject = { ...item, ...asRecord(item.source ?? item[toText(item.type)]) };
    const encoded = file.format ? `audio/${toText(file.format)}` : file.type === 'base64' && toText(file.media_type);
    const url = encoded
      ? dataUrl(encoded, toText(file.data))
      : (asString(file.url ?? file.image_url ?? file.file_data ?? file.file_url) ?? '');
    const held = /^data:([^;,]+)/.exec(url)?.[1];
    const mediaType = held ?? (kind === 'image' ? 'image/*' : 'application/pdf');
    // What is not held here, such as the id of an uploaded file, goes back as it came.
    return {
      type: 'file',
      mediaType,
      url,
      name: asString(file.filename ?? file.title),
      wire: held ? undefined : { [protocol]: item },
    };
  });
}

/** A result that is a string, which may hold JSON, or the protocol's own content parts. */
export function result(id: Json | undefined, field: string, content: Json | undefined, protocol: string): AgentEvent {
  const toolCallId = asId(id) ?? unreadable(field);
  if (typeof content !== 'object' || !content) return { type: 'tool-result', toolCallId, text: toText(content ?? '') };
  return {
    type: 'tool-result',
    toolCallId,
    output: content,
    wire: Array.isArray(content) ? { resultPartsOf: protocol } : undefined,
  };
}
