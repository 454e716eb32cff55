// LangChain's messages and content blocks, in the spellings of Python and of JavaScript.
import {
  asRecord,
  asRecords,
  asString,
  type Json,
  type JsonObject,
  type Message,
  type Part,
  type ToolPart,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { base64Of, inlineTextOf } from '../../toolkit/protocols.js';

export type Content = Extract<Part, { type: 'text' | 'reasoning' | 'file' | 'source' }>;
type FilePart = Extract<Part, { type: 'file' }>;

/** The name that LangChain gives the messages of an agent that has none. */
const NO_NAME = 'model';

const hashOf = (text: string): string =>
  [...text].reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0, 0).toString(36);

/**
 * Only LangGraph's own reducer gives every message an id. One that has none is named by its place and its words, so that
 * it has the same id in every checkpoint, and another version of it does not.
 */
export function messagesIn(values: Json | undefined): JsonObject[] {
  let [anchor, distance] = ['message', 0];
  return asRecords(asRecord(values).messages).map((message) => {
    if (!message.id) return { ...message, id: `${anchor}-${++distance}-${hashOf(textIn(contentOf(message)))}` };
    [anchor, distance] = [toText(message.id), 0];
    return message;
  });
}

/** What an agent and its page share: the values without the conversation, and without LangGraph's own keys. */
export const sharedIn = (values: Json | undefined): JsonObject =>
  Object.fromEntries(Object.entries(asRecord(values)).filter(([key]) => key !== 'messages' && !key.startsWith('__')));

/** Python names a streamed message by its class, and a graph with no reducer keeps the roles that it was given. */
export function kindOf({ type, role }: JsonObject): 'human' | 'ai' | 'tool' | undefined {
  const name = toText(type ?? role).toLowerCase();
  if (/^(human|user)/.test(name)) return 'human';
  if (/^(ai|assistant)/.test(name)) return 'ai';
  return name.startsWith('tool') ? 'tool' : undefined;
}

/** A summary that stands in for earlier messages, or a message that LangChain's own chat would hide. */
export const isInternal = ({ id, additional_kwargs: extra }: JsonObject): boolean =>
  toText(id).startsWith('do-not-render-') || asRecord(extra).lc_source === 'summarization';

export const speakerOf = ({ name }: JsonObject): string | undefined =>
  (name !== NO_NAME && asString(name)) || undefined;

function fileIn(block: JsonObject): Content[] {
  const { type, image_url: image, metadata } = block;
  const data = asString(block.base64 ?? block.data);
  const given = asString(block.url ?? asRecord(image).url ?? image);
  const mediaType =
    asString(block.mime_type ?? block.mimeType) ??
    /^data:([^;,]+)/.exec(given ?? '')?.[1] ??
    (type === 'file' ? 'application/octet-stream' : `${toText(type).replace('_url', '')}/*`);
  const url = given ?? (data && `data:${mediaType};base64,${data}`);
  const name = asString(block.filename ?? asRecord(metadata).filename);
  return url ? [withoutUndefined({ type: 'file', mediaType, url, name })] : [];
}

export function sourcesIn({ annotations, citations }: JsonObject): Content[] {
  return asRecords(annotations ?? citations).flatMap(({ url, title, cited_text: quote, citedText }): Content[] => {
    const source = { url: asString(url), title: asString(title), snippet: asString(quote ?? citedText) };
    const id = source.url ?? source.title;
    return id ? [withoutUndefined({ type: 'source', id, ...source })] : [];
  });
}

export function readBlock(block: JsonObject): Content[] {
  const { type, text, reasoning, thinking, summary } = block;
  if (type === 'text') return [{ type, text: toText(text) }, ...sourcesIn(block)];
  if (type === 'reasoning' || type === 'thinking') {
    const summarised = asRecords(summary).map((part) => toText(part.text));
    return [{ type: 'reasoning', text: asString(reasoning ?? thinking) ?? summarised.join('\n\n') }];
  }
  return /^(image|image_url|audio|video|file)$/.test(toText(type)) ? fileIn(block) : [];
}

export const blocksOf = ({ content }: JsonObject): JsonObject[] =>
  (Array.isArray(content) ? content : [content]).map((block) =>
    typeof block === 'string' ? { type: 'text', text: block } : asRecord(block),
  );

/** All of a message or a chunk but its calls. */
export function contentOf(message: JsonObject): Content[] {
  const parts = blocksOf(message).flatMap(readBlock);
  const thought = asString(asRecord(message.additional_kwargs).reasoning_content);
  if (thought && !parts.some(({ type }) => type === 'reasoning')) parts.unshift({ type: 'reasoning', text: thought });
  return parts.filter((part) => !('text' in part) || part.text);
}

export const textIn = (parts: readonly Part[]): string =>
  parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

export const callsOf = ({ tool_calls: calls }: JsonObject): ToolPart[] =>
  asRecords(calls).map(({ id, name, args }) => ({
    type: 'tool',
    id: toText(id),
    name: toText(name),
    input: args ?? {},
    status: 'pending',
  }));

/** The calls of the last message that have no result yet. */
export function openCallsIn(stored: JsonObject[]): ToolPart[] {
  const at = stored.findLastIndex((message) => kindOf(message) !== 'tool');
  const answered = new Set(stored.slice(at + 1).map(({ tool_call_id: id }) => id));
  return callsOf(stored[at] ?? {}).filter(({ id }) => !answered.has(id));
}

/** A tool's result as text, unless it has blocks of other kinds. */
export function resultOf(message: JsonObject): Json {
  const isText = blocksOf(message).every(({ type }) => type === 'text');
  return isText ? textIn(contentOf(message)) : (message.content ?? null);
}

function blockFor(file: FilePart): JsonObject {
  const { url, mediaType, name = 'File' } = file;
  const text = inlineTextOf(file);
  if (text !== undefined) return { type: 'text', text };
  if (mediaType.startsWith('image/')) return { type: 'image_url', image_url: { url } };
  const data = base64Of(file);
  return {
    type: mediaType.startsWith('audio/') ? 'audio' : 'file',
    ...(data === undefined ? { source_type: 'url', url } : { source_type: 'base64', data }),
    mime_type: mediaType,
    metadata: { filename: name },
  };
}

export function humanMessage({ id, parts }: Message): JsonObject {
  const text = textIn(parts);
  const files = parts.filter((part) => part.type === 'file').map(blockFor);
  return { type: 'human', id, content: files.length ? [...(text ? [{ type: 'text', text }] : []), ...files] : text };
}
