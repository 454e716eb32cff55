import { type HistoryStorage, persistModeOf, type PersistOptions, persistScopeOf } from '../../toolkit/history.js';
import { Journal } from './journal.js';
import { IndexedDbStorage } from './storage/indexed-db.js';
import { serverStorage } from './storage/server.js';
import { TabStorage, WebStorageScope } from './storage/web-storage.js';

/** Where the conversations of one agent and one person are kept. */
export interface StorageLocation {
  /** The same for as long as the settings mean the same location. */
  name: string;
  readonly storage: HistoryStorage;
  /** For what this tab alone remembers, and for drafts. */
  tab: WebStorageScope;
  drafts: WebStorageScope;
  journal: Journal;
  /** Other tabs see it too. */
  isShared: boolean;
}

export const ttlIn = ({ persistTtl }: PersistOptions): number =>
  Number(persistTtl) > 0 ? Number(persistTtl) * 1000 : Infinity;

/** Gives nothing if history is not to be kept. Throws on an invalid setting. */
export function locationFor(options: PersistOptions): StorageLocation | undefined {
  const { persistTtl, storage } = options;
  const mode = persistModeOf(options);
  if (mode === 'off') return undefined;
  if (!mode) throw new Error('"persist" must be empty, "local", "session" or "server".');
  if (persistTtl != null && !(persistTtl >= 0)) throw new Error('"persist-ttl" must be a number of seconds.');
  const scope = persistScopeOf(options);
  const tab = new WebStorageScope('sessionStorage', scope);
  // Nothing would delete the draft of someone who never comes back, so one that must not last stays in the tab.
  const drafts = mode === 'local' && ttlIn(options) === Infinity ? new WebStorageScope('localStorage', scope) : tab;
  let latest = storage || (mode === 'session' ? new TabStorage(tab) : new IndexedDbStorage(scope));
  if (mode === 'server') latest = serverStorage(options, scope);
  return {
    name: `agent-ui-elements:${mode}:${scope}`,
    // A framework may give a new object on each of its renders. One that comes with another key is another person's.
    get storage() {
      if (storage && options.storage && persistScopeOf(options) === scope) latest = options.storage;
      return latest;
    },
    tab,
    drafts,
    journal: new Journal(drafts, `unsaved:${mode}:`),
    isShared: mode !== 'session',
  };
}
