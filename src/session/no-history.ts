import { newId } from '../core/util/ids.js';
import type { ThreadList } from '../core/threads.js';
import type { HistoryHost } from './history-service.js';

const ignore = (): undefined => undefined;
const refuse = (): Promise<never> => Promise.reject(new Error('There is no history.'));

/** The conversations of a build that has no history: only the one on show, which is gone once it is left. */
export function withoutHistory({
  store,
  onSwitch,
}: Pick<HistoryHost, 'store' | 'onSwitch'>): ThreadList &
  Record<'configure' | 'save' | 'close', typeof ignore> & { isPinned: boolean; clear(): Promise<void> } {
  const open = async (id = ''): Promise<void> => {
    if (id === store.getHead().id) return;
    onSwitch();
    store.apply({ type: 'restore', transcript: { version: 1, id: id || newId(), messages: [], state: {} } });
  };
  return {
    ...{ items: [], isPinned: false, open, clear: () => open(), subscribe: () => ignore },
    ...{ configure: ignore, save: ignore, close: ignore, clearError: ignore },
    ...{ rename: refuse, pin: refuse, delete: refuse, retry: refuse, loadEarlier: refuse, loadAll: refuse },
    ...{ export: refuse, import: refuse, importAll: refuse },
    get currentId() {
      return store.getHead().id;
    },
  };
}
