import type { HistoryStorage } from './history-storage.js';

/** The settings that say where conversations are stored, and for how long. */
export interface PersistOptions {
  /** Empty or `local`: in IndexedDB, until deleted. `session`: gone with the tab. `server`: the agent's own. */
  persist?: '' | 'local' | 'session' | 'server' | boolean | null;
  /** Whose history this is. */
  persistKey?: string;
  /** Seconds of idleness after which a conversation is deleted. */
  persistTtl?: number;
  /** Your own store, in place of IndexedDB. */
  storage?: HistoryStorage;
  src?: string;
  baseURI?: string;
}

declare module '../protocols/protocol.js' {
  interface ProtocolBase {
    /**
     * The server's own conversations, for `persist="server"`. `cache` is in this browser, for what the server does not
     * keep. `options` are the session's, and mean this person only while their `persistScopeOf` is `scope`.
     */
    createStorage?(options: PersistOptions, cache: HistoryStorage, scope: string): HistoryStorage;
  }
}

export type PersistMode = 'off' | 'local' | 'session' | 'server' | 'own';

/** Where the settings say to keep conversations, however that was typed. It gives `undefined` for an unknown word. */
export function persistModeOf({ persist, storage }: { persist?: unknown; storage?: unknown }): PersistMode | undefined {
  if (storage) return 'own';
  const word = String(persist ?? false)
    .trim()
    .toLowerCase();
  if (/^(|true|persist|local)$/.test(word)) return 'local';
  return /^(false|off)$/.test(word) ? 'off' : word === 'session' || word === 'server' ? word : undefined;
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
