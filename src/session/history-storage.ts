import type { Bookmark } from '../client/resume/bookmark.js';
import type { ThreadInfo } from '../core/threads.js';
import type { Branch, Message, Transcript } from '../core/transcript.js';

/** Everything about a conversation but its messages. Store it whole: later releases add fields. */
export interface ThreadHead extends Omit<ThreadInfo, 'problem'>, Omit<Transcript, 'messages' | 'branches'> {
  /** New with each save. */
  revision: string;
  /** The number of messages. */
  length: number;
  /** When it may be deleted, if it has a time to live. */
  expiresAt?: number;
  /** New with each user message, retry or change of branch. Tabs that share it are on the same path. */
  pathId?: string;
  /** Counts the page tools that started and the decisions that were given. Of tabs on one path, the first to raise it continues. */
  toolRuns?: number;
  /** Present if a run was live. With `isLeft`, the page that was reading it has gone. */
  live?: { bookmark?: Bookmark; isLeft?: boolean };
}

/** The messages from index `start` up to the end of a page. */
export interface ThreadPage {
  head: ThreadHead;
  start: number;
  messages: Message[];
  branches?: Branch[];
}

/** One write: the new head, and the messages that changed. */
export interface ThreadChange {
  head: ThreadHead;
  /** The revision that this change follows, or `null` for a conversation that should be new. Absent: any. */
  base?: string | null;
  /** The messages that changed. Those from `head.length` on are gone. */
  messages: { index: number; message: Message }[];
  /** Present if they changed. */
  branches?: Branch[];
}

/** Where conversations are stored. Every value is plain JSON. */
export interface HistoryStorage {
  list(): Promise<ThreadInfo[]>;
  /** The latest messages, or those that end before the index `before`. A page may be of any size. */
  load(id: string, before?: number): Promise<ThreadPage | undefined>;
  /** Applies a change whole. Gives `false`, and changes nothing, if the stored revision is not `base`. */
  save(change: ThreadChange): Promise<boolean | undefined>;
  delete(id: string): Promise<unknown>;
  /** Deletes every conversation in one go. Without it, each is deleted by itself. */
  clear?(): Promise<unknown>;
  /** Calls back when another device has changed or deleted a conversation, with its id if that is known. Returns the way to stop. */
  subscribe?(listener: (id?: string) => void): () => void;
}
