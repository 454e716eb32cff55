import { asRecord, asRecords, asString, isRecord, type Json, type JsonObject } from '../../toolkit/core.js';
import { asId } from '../../toolkit/history.js';
import { markerReplacer, sourcesOf } from './chatgpt-citations.js';
import { type ExportedConversation, type ExportedNode, missingFile, type Piece, textPieces, timeOf } from './nodes.js';

/** Custom instructions, memories and "Thought for 5 seconds" are no part of what was said. */
const UNSAID = /_editable_context$|^reasoning_recap$/;
const UNKNOWN: Piece = { type: 'unknown' };

function readPart(part: Json, attachments: Map<string | undefined, JsonObject>): Piece[] {
  if (!isRecord(part)) return textPieces(part);
  if (typeof part.text === 'string') return textPieces(part.text);
  const type = asString(part.content_type) ?? '';
  if (!type.endsWith('asset_pointer')) return [UNKNOWN];
  const id = asString(part.asset_pointer)?.split('//').at(-1);
  const { name, mime_type } = attachments.get(id) ?? {};
  attachments.delete(id);
  return [missingFile(asString(name), asString(mime_type) ?? (type.includes('audio') ? 'audio/*' : 'image/*'))];
}

function readContent(content: JsonObject, metadata: JsonObject): Piece[] {
  const { content_type: type, parts, text, result, language } = content;
  if (type === 'thoughts')
    return asRecords(content.thoughts).flatMap(({ summary, content }) => textPieces(content || summary, 'reasoning'));
  const attachments = new Map(asRecords(metadata.attachments).map((file) => [asString(file.id ?? file.name), file]));
  const pieces = Array.isArray(parts)
    ? parts.flatMap((part) => readPart(part, attachments))
    : textPieces(text ?? result ?? parts);
  const isKnown = type === undefined || [parts, text, result, language].some((field) => field !== undefined);
  const files = [...attachments.values()].map(({ name, mime_type }) =>
    missingFile(asString(name), asString(mime_type)),
  );
  return [...files, ...(isKnown ? pieces : [UNKNOWN])];
}

const textIn = (pieces: Piece[]): string =>
  pieces.flatMap((piece) => (piece.type === 'text' ? piece.text : [])).join('\n');

function fenced(code: string, language: Json | undefined): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${/^(?!unknown)[\w+#-]+$/.exec(asString(language) ?? '')?.[0] ?? ''}\n${code}\n${fence}`;
}

function readMessage(message: JsonObject): Piece[] {
  const { role, name } = asRecord(message.author);
  const [content, metadata] = [asRecord(message.content), asRecord(message.metadata)];
  const type = asString(content.content_type) ?? '';
  if (role === 'system' || UNSAID.test(type)) return [];
  const pieces = metadata.is_visually_hidden_from_conversation ? [] : readContent(content, metadata);
  if (role === 'user') return pieces;

  const replaceMarkers = markerReplacer(metadata);
  const text = textIn(pieces);
  const others = pieces.filter((piece) => piece.type !== 'text');
  if (role === 'tool') {
    const tool = asString(name) ?? '';
    const output = replaceMarkers(text);
    return [{ type: 'result', key: tool, name: tool, output, isError: type === 'system_error' }, ...others];
  }
  if (role !== 'assistant') return pieces.length ? [UNKNOWN] : [];
  if (!text) return others;
  const recipient = asString(message.recipient) || 'all';
  if (recipient !== 'all') return [{ type: 'call', key: recipient, name: recipient, input: text }, ...others];
  const said = type === 'code' ? fenced(text, content.language) : replaceMarkers(text);
  return [...textPieces(said), ...others, ...sourcesOf(metadata)];
}

/** Reads a conversation that has a `mapping`. */
export function readChatGpt(conversation: JsonObject): ExportedConversation {
  const entries = Object.entries(asRecord(conversation.mapping));
  const places = new Map<Json, { parentId: string; rank: number }>();
  for (const [parentId, node] of entries) {
    const { children } = asRecord(node);
    if (Array.isArray(children)) children.forEach((child, rank) => places.set(child, { parentId, rank }));
  }
  const nodes = entries.map(([id, node]): ExportedNode => {
    const { parent, message: given } = asRecord(node);
    const message = asRecord(given);
    return {
      id,
      parentId: asId(parent) ?? places.get(id)?.parentId,
      rank: places.get(id)?.rank,
      isUser: asRecord(message.author).role === 'user',
      time: timeOf(message.create_time),
      pieces: readMessage(message),
    };
  });
  return {
    app: 'chatgpt',
    id: asId(conversation.conversation_id) ?? asId(conversation.id),
    title: asString(conversation.title),
    time: timeOf(conversation.update_time) ?? timeOf(conversation.create_time),
    nodes,
    currentId: asId(conversation.current_node),
    unreadable: entries.filter(([, node]) => !isRecord(node) || !isRecord(node.message ?? {})).length,
  };
}
