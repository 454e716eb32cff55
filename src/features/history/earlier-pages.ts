import type { AgentStore, Message } from '../../toolkit/core.js';
import type { StorageLocation } from './location.js';
import { readPage } from './storage/read-page.js';
import type { ThreadWriter } from './thread-writer.js';

/**
 * Loads the page before the first loaded message, or all earlier pages, while the conversation `isOpen`.
 * The store gets them in one event, since each such event visits all messages.
 */
export async function loadEarlierPages(
  store: AgentStore,
  location: StorageLocation | undefined,
  writer: ThreadWriter | undefined,
  isAll: boolean,
  isOpen: () => boolean,
): Promise<void> {
  if (!location || !writer?.start) return;
  const pages: Message[][] = [];
  let { start } = writer;
  try {
    do {
      const { id } = store.getSnapshot();
      const page = await location.storage.load(id, start);
      if (!isOpen()) return;
      if (!page || !(page.start < start)) throw new Error('The store gave no earlier page.');
      const wanted = { ...page, messages: page.messages.slice(0, start - page.start) };
      pages.push(readPage(id, wanted, store.limits.jsonDepth).transcript.messages);
      start = page.start;
    } while (isAll && start > 0);
  } finally {
    if (pages.length && isOpen()) {
      const messages = pages.reverse().flat();
      store.apply({ type: 'earlier-messages', messages, hasEarlier: start > 0 });
      writer.noteStored(start, store.getSnapshot().messages.slice(0, messages.length));
    }
  }
}
