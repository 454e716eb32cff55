import { newId } from '../../core/ids.js';
import { copyJson } from '../../core/json/json.js';
import type { HistoryStorage, ThreadChange, ThreadHead } from './storage/history-storage.js';
import { IndexedDbStorage } from './storage/indexed-db.js';
import { Shelf, TabStorage } from './storage/web-storage.js';

export type { HistoryStorage };

const RENAME_TRIES = 3;

export interface PersistOptions {
  /** Empty or `local`: in IndexedDB, until deleted. `session`: gone with the tab. */
  persist?: '' | 'local' | 'session' | boolean | null;
  /** Whose history this is. */
  persistKey?: string;
  /** Seconds of idleness after which a conversation is deleted. */
  persistTtl?: number;
  /** Your own store, in place of IndexedDB. */
  storage?: HistoryStorage;
  src?: string;
  baseURI?: string;
}

/** Where the conversations of one agent and one person are kept. */
export interface Place {
  /** The same for as long as the settings mean the same place. */
  name: string;
  readonly storage: HistoryStorage;
  /** For what this tab alone remembers, and for drafts. */
  tab: Shelf;
  drafts: Shelf;
  /** Other tabs see it too. */
  isShared: boolean;
}

export const ttlIn = ({ persistTtl }: PersistOptions): number =>
  Number(persistTtl) > 0 ? Number(persistTtl) * 1000 : Infinity;

/** Whether it copies what it is given and what it gives. A host's storage may share its values. */
export const makesCopies = (storage?: HistoryStorage): boolean => storage instanceof IndexedDbStorage;

export const saveIn = (storage: HistoryStorage, change: ThreadChange): Promise<boolean | undefined> =>
  storage.save(makesCopies(storage) ? change : copyJson(change));

/** Changes the title alone, also of a conversation that another tab has written since `loaded`. Gives the new head. */
export async function renameIn(
  storage: HistoryStorage,
  loaded: ThreadHead,
  title?: string,
): Promise<ThreadHead | undefined> {
  for (let tries = 0; tries < RENAME_TRIES; tries++) {
    const stored = tries ? (await storage.load(loaded.id))?.head : loaded;
    if (!stored) return undefined;
    const head = { ...stored, title, revision: newId() };
    if ((await saveIn(storage, { head, base: stored.revision, messages: [] })) !== false) return head;
  }
  throw new Error('The conversation changed meanwhile.');
}

function scopeIn({ src, baseURI, persistKey }: PersistOptions): string {
  const agent = src?.trim() && URL.canParse(src, baseURI) ? new URL(src, baseURI).href : '';
  return JSON.stringify([agent, String(persistKey ?? '')]);
}

/** Gives nothing if history is not to be kept. Throws for a setting that could mean the wrong thing. */
export function placeFor(options: PersistOptions): Place | undefined {
  const { persist, persistTtl, storage } = options;
  const mode = storage
    ? 'own'
    : String(persist ?? false)
        .trim()
        .toLowerCase()
        .replace(/^(|true|persist)$/, 'local');
  if (mode === 'false' || mode === 'off') return undefined;
  if (!storage && mode !== 'local' && mode !== 'session')
    throw new Error('"persist" must be empty, "local" or "session".');
  if (persistTtl != null && !(persistTtl >= 0)) throw new Error('"persist-ttl" must be a number of seconds.');
  const scope = scopeIn(options);
  const tab = new Shelf('sessionStorage', scope);
  let latest = storage || (mode === 'session' ? new TabStorage(tab) : new IndexedDbStorage(scope));
  return {
    name: `agent-ui-elements:${mode}:${scope}`,
    // A framework may give a new object on each of its renders. One that comes with another key is another person's.
    get storage() {
      if (storage && options.storage && scopeIn(options) === scope) latest = options.storage;
      return latest;
    },
    tab,
    // Nothing would delete the draft of someone who never comes back, so one that must not last stays in the tab.
    drafts: mode === 'local' && ttlIn(options) === Infinity ? new Shelf('localStorage', scope) : tab,
    isShared: mode !== 'session',
  };
}
