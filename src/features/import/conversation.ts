import { asRecord, isRecord, type Json, type Transcript } from '../../toolkit/core.js';
import { pathsOf } from './branches.js';
import { readChatGpt } from './chatgpt.js';
import { readClaude } from './claude.js';
import type { ExportedConversation } from './nodes.js';
import { stableId } from './stable-id.js';
import { treeOf } from './tree.js';

export interface Conversation {
  id: string;
  transcript: Transcript;
  updatedAt?: number;
  /** Images and files that the export only names. */
  missingFiles: number;
  /** Messages and parts of them that cannot be shown. */
  leftOut: number;
}

/** `foreign` is something that was never a conversation, or is too damaged to tell. */
export type Refusal = 'empty' | 'damaged' | 'foreign';

function convert({ app, id, title, time, nodes, currentId, unreadable }: ExportedConversation): Conversation | Refusal {
  const stable = stableId(`${app}:${id ?? JSON.stringify([title, time, nodes])}`);
  let [missingFiles, leftOut, latest] = [0, unreadable, 0];
  for (const node of nodes) {
    const { length } = node.pieces;
    node.pieces = node.pieces.filter(({ type }) => (node.isUser ? /^(text|file)$/.test(type) : type !== 'unknown'));
    leftOut += length - node.pieces.length;
    missingFiles += node.pieces.filter((piece) => piece.type === 'file' && !piece.url).length;
    latest = Math.max(latest, node.time ?? 0);
  }
  const { messages, branches, lost } = pathsOf(treeOf(nodes, currentId));
  if (!messages.length) return unreadable ? 'damaged' : 'empty';
  const transcript: Transcript = {
    version: 1,
    id: stable,
    title: title?.trim() || undefined,
    messages,
    branches: branches.length ? branches : undefined,
    state: {},
  };
  return { id: stable, transcript, updatedAt: time ?? (latest || undefined), missingFiles, leftOut: leftOut + lost };
}

/** Reads one item of an export of ChatGPT or Claude. */
export function readConversation(value: Json): Conversation | Refusal {
  const item = asRecord(value);
  const { mapping, chat_messages } = item;
  try {
    if (isRecord(mapping)) return convert(readChatGpt(item));
    if (Array.isArray(chat_messages)) return convert(readClaude(item));
    return 'mapping' in item || 'chat_messages' in item ? 'damaged' : 'foreign';
  } catch {
    // A value may be nested too deeply to be written as text.
    return 'damaged';
  }
}
