import type { Message } from '../../toolkit/core.js';
import type { HistoryStorage, ThreadChange, ThreadPage } from '../../toolkit/history.js';
import { loadBefore } from './storage/read-page.js';
import { saveIn } from './storage/save.js';

/** What storage lacks of a conversation, as plain JSON. */
export interface UnsavedChange {
  change: ThreadChange;
  /** The revisions of earlier writes that may have been stored, or may yet be. */
  uncertain: string[];
  /** It holds nothing that is worth a copy, if another tab wrote first. */
  isMinor?: boolean;
}

/** A stored page as it will be after a change. */
export function withChange(
  page: ThreadPage | undefined,
  { head, messages: changed, branches }: ThreadChange,
): ThreadPage {
  const start = page?.start ?? 0;
  const messages: Message[] = page?.messages.slice(0, Math.max(0, head.length - start)) ?? [];
  for (const { index, message } of changed) if (index >= start) messages[index - start] = message;
  return { head, start, messages: [...messages], branches: branches ?? page?.branches };
}

/**
 * Writes a change whose conversation is no longer on show, and gives the head that it stored, if any. Doing that twice,
 * or in two tabs, does no harm. It overwrites nothing that was stored since, and brings back nothing that was deleted.
 */
export async function writeLate(
  storage: HistoryStorage,
  { change, uncertain, isMinor }: UnsavedChange,
): Promise<ThreadChange['head'] | undefined> {
  const { head } = change;
  if ((await saveIn(storage, change)) !== false) return head;
  const page = await storage.load(head.id);
  if (!page || page.head.version > 1) return undefined;
  const stored = page.head;
  const isSamePath = stored.pathId === head.pathId;
  if (uncertain.includes(stored.revision) || (isSamePath && !isMinor && stored.updatedAt < head.updatedAt)) {
    if ((await saveIn(storage, { ...change, base: stored.revision })) === false)
      throw new Error('The conversation changed meanwhile.');
    return head;
  }
  if (isSamePath || isMinor) return undefined;
  const earlier = await loadBefore(storage, head.id, page.start);
  const { messages, branches } = withChange({ ...page, start: 0, messages: [...earlier, ...page.messages] }, change);
  // Named after the change, so that a second try finds the copy there.
  const copy = { ...head, id: head.revision, isCopy: true };
  const saved = await saveIn(storage, { head: copy, base: null, messages: indexed(messages), branches });
  return saved === false ? undefined : copy;
}

export const indexed = (messages: Message[]): ThreadChange['messages'] =>
  messages.map((message, index) => ({ index, message }));
