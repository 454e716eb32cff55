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
  delete(id: string): Promise<boolean>;
  /** A whole conversation, with all its pages. */
  export(id: string): Promise<Transcript | undefined>;
  /** Adds a transcript, under a new id if its own is taken, and gives the id. Rejects a bad or newer one. */
  import(transcript: unknown, updatedAt?: number): Promise<string>;
  /** Loads the page before the first loaded message, or all of them. */
  loadEarlier(): Promise<boolean>;
  loadAll(): Promise<void>;
  clearError(): void;
}
