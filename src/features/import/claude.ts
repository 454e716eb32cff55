import { asRecord, asRecords, asString, type JsonObject, toText } from '../../toolkit/core.js';
import { asId } from '../../toolkit/history.js';
import {
  type ExportedConversation,
  type ExportedNode,
  missingFile,
  type Piece,
  sourcePieces,
  textPieces,
  timeOf,
} from './nodes.js';

/** What a first message names as its parent. */
const NO_PARENT = '00000000-0000-4000-8000-000000000000';
/** Few enough to be the arguments of one call. */
const BYTES_AT_ONCE = 0x2000;

/** The text that Claude took from a file is all that the export has of it. */
function readAttachment({ file_name, extracted_content: text }: JsonObject): Piece {
  const name = asString(file_name) || undefined;
  if (!text || typeof text !== 'string') return missingFile(name);
  const bytes = new TextEncoder().encode(text);
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_AT_ONCE));
  const url = `data:text/plain;base64,${btoa(binary)}`;
  // Saved under its old ending, it would not open.
  return { type: 'file', mediaType: 'text/plain', url, name: name?.replace(/\.(pdf|docx?|xlsx?|pptx?)$/i, '$&.txt') };
}

function readResult({ tool_use_id, name, content, is_error }: JsonObject): Piece[] {
  const items = asRecords(content);
  const lines = items.flatMap(({ title, url, text }) => [title, url, text].flatMap((line) => asString(line) || []));
  const images = items.filter(({ type }) => type === 'image').map(() => missingFile(undefined, 'image/*'));
  const tool = asString(name) ?? '';
  const output = lines.length || images.length ? lines.join('\n') : toText(content ?? '');
  return [
    { type: 'result', key: asId(tool_use_id) ?? tool, name: tool, output, isError: is_error === true },
    ...images,
  ];
}

function readBlock(block: JsonObject): Piece[] {
  const name = asString(block.name) ?? '';
  switch (block.type) {
    case 'text':
    case 'voice_note':
      return [
        ...textPieces(block.text),
        ...asRecords(block.citations).flatMap((cited) => sourcePieces({ ...asRecord(cited.details), ...cited })),
      ];
    case 'thinking':
      return textPieces(block.thinking, 'reasoning');
    case 'tool_use':
      return [{ type: 'call', key: asId(block.id) ?? name, name, input: block.input }];
    case 'tool_result':
      return readResult(block);
    case 'image':
      return [missingFile(undefined, 'image/*')];
    case 'token_budget':
      return [];
    default:
      return [{ type: 'unknown' }];
  }
}

function readMessage({ content, text, attachments, files, files_v2 }: JsonObject): Piece[] {
  const attached = asRecords(attachments);
  const names = new Set(attached.map(({ file_name }) => file_name));
  const absent = asRecords(asRecords(files).length ? files : files_v2).filter(({ file_name }) => !names.has(file_name));
  const blocks = asRecords(content).flatMap(readBlock);
  return [
    ...attached.map(readAttachment),
    ...absent.map(({ file_name }) => missingFile(asString(file_name))),
    ...blocks,
    // Older exports have only `text`. In newer ones it repeats the blocks.
    ...(blocks.every(({ type }) => type === 'file' || type === 'unknown') ? textPieces(text || content) : []),
  ];
}

/** Reads a conversation that has `chat_messages`. */
export function readClaude(conversation: JsonObject): ExportedConversation {
  const given = conversation.chat_messages;
  const messages = asRecords(given);
  const ids = new Set<string>();
  const isTree = messages.some((message) => message.parent_message_uuid);
  let previousId: string | undefined;
  const nodes = messages.map((message, index): ExportedNode => {
    const uuid = asId(message.uuid);
    const id = uuid && !ids.has(uuid) ? uuid : `message-${index}`;
    // An export without parents is one path.
    const parentId = isTree && 'parent_message_uuid' in message ? asId(message.parent_message_uuid) : previousId;
    ids.add(id);
    previousId = id;
    return {
      id,
      parentId: parentId === NO_PARENT ? undefined : parentId,
      isUser: message.sender === 'human' || message.sender === 'user',
      time: timeOf(message.created_at),
      pieces: message.sender === 'system' ? [] : readMessage(message),
    };
  });
  return {
    app: 'claude',
    id: asId(conversation.uuid),
    title: asString(conversation.name),
    time: timeOf(conversation.updated_at) ?? timeOf(conversation.created_at),
    nodes,
    currentId: asId(conversation.current_leaf_message_uuid),
    unreadable: (Array.isArray(given) ? given.length : 0) - messages.length,
  };
}
