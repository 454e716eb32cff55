import type { HistoryStorage } from './history-storage.js';

/** The settings that say where conversations are stored, and for how long. */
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

export type PersistMode = 'off' | 'local' | 'session' | 'own';

/** Where the settings say to keep conversations, however that was typed. It gives `undefined` for an unknown word. */
export function persistModeOf({ persist, storage }: { persist?: unknown; storage?: unknown }): PersistMode | undefined {
  if (storage) return 'own';
  const word = String(persist ?? false)
    .trim()
    .toLowerCase();
  if (/^(|true|persist|local)$/.test(word)) return 'local';
  return /^(false|off)$/.test(word) ? 'off' : word === 'session' ? word : undefined;
}

/** Whose conversations these are: the agent's absolute URL and the person's key. */
export function persistScopeOf({ src, baseURI, persistKey }: PersistOptions): string {
  const agent = src?.trim() && URL.canParse(src, baseURI) ? new URL(src, baseURI).href : '';
  return JSON.stringify([agent, String(persistKey ?? '')]);
}

/** Changes when the options mean other stored conversations. It is empty if they store none. */
export function storageKeyOf(options: PersistOptions): string {
  const mode = persistModeOf(options);
  return mode === 'off' ? '' : mode + persistScopeOf(options);
}
