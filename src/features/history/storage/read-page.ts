import {
  type AgentError,
  asString,
  describeThrown,
  Failure,
  type Message,
  newId,
  ownError,
  type Transcript,
} from '../../../toolkit/core.js';
import { type HistoryStorage, isRestorable, type ThreadInfo, type ThreadPage } from '../../../toolkit/history.js';
import { historyError } from '../errors.js';

export interface ReadPage {
  transcript: Transcript;
  isDamaged: boolean;
}

/** Stands in for a record that cannot be read, which stays in storage as it is. */
function placeholder(): Message {
  return { id: newId(), role: 'assistant', status: 'failed', parts: [], error: historyError('storage_damaged') };
}

/** A stored page as a transcript, with whatever is damaged in it left out. Throws a `Failure` for a newer format. */
export function readPage(id: string, page: ThreadPage, maxDepth: number): ReadPage {
  const {
    revision,
    length: _length,
    updatedAt: _updated,
    expiresAt: _expires,
    pathId: _path,
    toolRuns: _runs,
    live: _live,
    preview: _preview,
    pinned: _pinned,
    isCopy: _isCopy,
    ...head
  } = page.head;
  if (head.version > 1) throw new Failure(historyError('storage_newer'));
  const hasBranches = isRestorable('branches', page.branches ?? undefined, maxDepth);
  const messages = page.messages.map((message) =>
    isRestorable('message', message, maxDepth) ? message : placeholder(),
  );
  const branches = (hasBranches && page.branches) || undefined;
  return {
    transcript: {
      ...(revision ? head : { state: {} }),
      version: 1,
      id,
      title: asString(head.title),
      messages,
      branches,
    },
    isDamaged: !hasBranches || messages.some((message, index) => message !== page.messages[index]),
  };
}

/** Every stored message before an index. */
export async function loadBefore(storage: HistoryStorage, id: string, end: number): Promise<Message[]> {
  const pages: Message[][] = [];
  while (end > 0) {
    const page = await storage.load(id, end);
    if (!page || !(page.start < end)) throw new Error('The store gave no earlier page.');
    pages.unshift(page.messages.slice(0, end - page.start));
    end = page.start;
  }
  return pages.flat();
}

/** What a head says of a conversation beside its transcript. */
export type Labels = Pick<ThreadInfo, 'pinned' | 'isCopy'>;

/** Only those that are set. A server's database may give them as numbers. */
export function labelsIn({ pinned, isCopy }: Labels = {}): Labels {
  return { ...(pinned && { pinned: true }), ...(isCopy && { isCopy: true }) };
}

export function readInfo({ id, title, preview, updatedAt, pinned, isCopy }: ThreadInfo): ThreadInfo {
  // A server's database may give a date as text.
  const time = Number(updatedAt) || Date.parse(String(updatedAt || '')) || 0;
  return {
    id: String(id),
    title: asString(title),
    preview: asString(preview),
    updatedAt: time,
    ...labelsIn({ pinned, isCopy }),
  };
}

export function storageError(thrown: unknown): AgentError {
  if (thrown instanceof Failure) return thrown.error;
  const { name } = Object(thrown) as Error;
  const params = { detail: describeThrown(thrown) };
  if (name === 'QuotaExceededError') return historyError('storage_full', params);
  return name === 'VersionError' ? historyError('storage_newer', params) : ownError('storage_failed', params);
}

/** As `storageError`, for a failure to read. */
export function readError(thrown?: unknown): AgentError {
  const error = thrown ? storageError(thrown) : ownError('storage_failed');
  return error.code === 'storage_failed'
    ? { ...error, message: 'The history could not be loaded.', key: 'storage_unread' }
    : error;
}
