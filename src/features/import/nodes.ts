// What the reader of each app gives: messages that name their parents, in no app's own terms.
import type { Json, Part } from '../../toolkit/core.js';

/** A call and its result are often messages of their own, and are put together by `key`. */
export interface CallPiece {
  type: 'call';
  key: string;
  name: string;
  input?: Json;
}

export interface ResultPiece {
  type: 'result';
  key: string;
  name: string;
  output: string;
  isError?: boolean;
}

/** Content of a kind that cannot be shown. It is counted, and then dropped. */
interface UnknownPiece {
  type: 'unknown';
}

export type Piece = Part | CallPiece | ResultPiece | UnknownPiece;

export interface ExportedNode {
  id: string;
  parentId?: string;
  isUser: boolean;
  /** Empty for a message that the app did not show. */
  pieces: Piece[];
  time?: number;
  /** Its place among its siblings, where the export gives one. */
  rank?: number;
}

export interface ExportedConversation {
  app: string;
  id?: string;
  title?: string;
  time?: number;
  nodes: ExportedNode[];
  /** The last message that was on show. */
  currentId?: string;
  /** How many of its messages could not be read at all. */
  unreadable: number;
}

/** No date in seconds is this large, and none in milliseconds is smaller. */
const SECONDS_BELOW = 1e11;
/** `Date` holds nothing later. */
const LATEST = 8.64e15;

/** Milliseconds since 1970, from seconds, milliseconds or an ISO date. */
export function timeOf(value: Json | undefined): number | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const number = Number(value);
  const time = Number.isNaN(number) ? Date.parse(String(value)) : number * (number < SECONDS_BELOW ? 1000 : 1);
  return time > 0 && time <= LATEST ? Math.round(time) : undefined;
}

export const textPieces = (text: Json | undefined, type: 'text' | 'reasoning' = 'text'): Piece[] =>
  typeof text === 'string' && text.trim() ? [{ type, text }] : [];

/** A file without an address shows as its name, and protocols send a mention in its place. */
export const missingFile = (name: string | undefined, mediaType = 'application/octet-stream'): Piece => ({
  type: 'file',
  mediaType,
  url: '',
  name,
});

export const sourcePieces = ({ url, title }: Record<string, Json | undefined>): Piece[] =>
  typeof url === 'string' && /^https?:/i.test(url)
    ? [{ type: 'source', id: url, url, title: typeof title === 'string' ? title : undefined }]
    : [];
