import type { AgentError } from './errors.js';
import type { Transcript } from './transcript.js';

/** What a list of conversations shows. */
export interface ThreadInfo {
  id: string;
  title?: string;
  /** The start of its first user message. */
  preview?: string;
  /** When it last changed, in milliseconds since 1970. */
  updatedAt: number;
  pinned?: boolean;
  /** It was split from, or imported beside, a conversation of the same name. Renaming it ends that. */
  isCopy?: boolean;
  /** Storage failed to give it or to take it. `retry` tries again. */
  problem?: 'unloaded' | 'unsaved';
}

/** A session's conversations. Methods that give a boolean say whether they worked; if not, `error` says why. */
export interface ThreadList {
  /** Those that have messages, the latest first. */
  readonly items: readonly ThreadInfo[];
  readonly currentId: string;
  /** Present while a conversation is being loaded. */
  readonly opening?: Promise<void>;
  /** What is wrong with storage. The chat goes on regardless. */
  readonly error?: AgentError;
  subscribe(listener: () => void): () => void;
  /** Stops any live run and shows a conversation. With no id, or an unknown one, it is a new one. */
  open(id?: string): Promise<void>;
  rename(id: string, title: string): Promise<boolean>;
  pin(id: string, isPinned: boolean): Promise<boolean>;
  delete(id: string): Promise<boolean>;
  /** A whole conversation, with all its pages. Rejects if it cannot be loaded. */
  export(id: string): Promise<Transcript | undefined>;
  /** Adds a transcript, under a new id if its own is taken, and gives the id. Rejects a bad or newer one. */
  import(transcript: unknown, updatedAt?: number): Promise<string>;
  /** As `import`, for many at once. It gives no id for one that is bad or newer, and goes on. */
  importAll(entries: readonly { transcript: unknown; updatedAt?: number }[]): Promise<(string | undefined)[]>;
  /** Tries again whatever could not be loaded or saved. */
  retry(): Promise<boolean>;
  /** Loads the page before the first loaded message, or all of them. */
  loadEarlier(): Promise<boolean>;
  loadAll(): Promise<void>;
  clearError(): void;
}
