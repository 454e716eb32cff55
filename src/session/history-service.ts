import type { Keeper } from '../client/options.js';
import type { Bookmark } from '../client/resume/bookmark.js';
import type { Json } from '../core/json/json.js';
import type { AgentStore } from '../core/store/store.js';
import type { ThreadList } from '../core/threads.js';
import type { Transcript } from '../core/transcript.js';
import type { PersistOptions } from './persist.js';

/** What a session gives the feature that keeps its conversations. */
export interface HistoryHost {
  readonly store: AgentStore;
  readonly options: PersistOptions;
  /** The composer's text. History replaces it when another conversation opens. */
  readonly draft: {
    text: string;
    /**
     * History sets it to where it keeps drafts, whose keys are `draft:ID`. A key that goes on from there after a line
     * break is deleted with that conversation. Its methods throw where a browser blocks storage.
     */
    storage?: { get(key: string): Json | undefined; set(key: string, value: unknown): void };
  };
  readonly client: {
    readonly bookmark?: Bookmark;
    suspend(): void;
    resume(bookmark: Bookmark, isPassiveTab?: boolean): void;
  };
  /** Whether the page named the conversation, so that its id stays whatever else changes. */
  isPinned(): boolean;
  /** The user or the page is switching to another conversation. */
  onSwitch(): void;
  /** Whatever else the page holds of these conversations must go too. */
  onForget(): void;
}

/** What happened in a session before its history had loaded. */
export interface HistoryBacklog {
  /** The conversations that were left, each with its draft. */
  left: { transcript: Transcript; updatedAt: number; draft: string }[];
  /** The last call of `open`. With no id, it asked for a new conversation. */
  opened?: { id?: string };
  /** The page restored the open conversation, so it replaces a stored one with its id. */
  isRestored?: boolean;
}

/** A session's conversations, in storage or else in memory. */
export interface SessionHistory extends ThreadList {
  /** Applies the current options. Another agent or person means other conversations. */
  configure(): void;
  /** Applies the backlog, after the first `configure`. */
  catchUp(backlog: HistoryBacklog): void;
  /** The user changed the draft, which had this text before. */
  saveDraft(previous: string): void;
  /** Writes what is unsaved now. */
  save(): Promise<unknown> | undefined;
  /** What the client awaits before a step that must not happen twice, and before it needs every page. */
  readonly keeper: Required<Keeper>;
  /**
   * A call is about to start a run. If storage turns out to hold a later version before the request has left, `repeat`
   * gets the function that shows that version, and makes the call again on top of it.
   */
  beforeRun(repeat: (showLater: () => void) => void): void;
  /** Stops listening to other tabs and stops its timers, until the next `configure`. */
  close(): void;
  /** Deletes every conversation and draft. */
  clear(): Promise<void>;
}

declare module '../core/registry/registry.js' {
  interface Services {
    history: {
      create(host: HistoryHost, backlog: HistoryBacklog): SessionHistory;
      /** Deletes all that is stored under these options, with no session. */
      clear(options: PersistOptions): Promise<void>;
    };
  }
}
