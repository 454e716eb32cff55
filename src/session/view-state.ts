import type { Answer } from '../core/events.js';
import { Listeners } from '../core/util/listeners.js';
import type { Json } from '../core/json/json.js';
import type { AgentStore } from '../core/store/store.js';
import type { ThreadInfo } from '../core/threads.js';
import type { FilePart, ArtifactPart, Transcript } from '../core/transcript.js';
import { getOrCreate } from '../core/util/maps.js';
import { Announcements } from './announcements.js';
import { Draft } from './draft.js';
import { PendingFiles } from './pending-files.js';

export type ArtifactMode = 'preview' | 'source' | 'changes';

/** An unsaved edit. */
export interface ArtifactDraft {
  text: string;
  /** The version that it started from, and the one that was the latest then. */
  base: ArtifactPart;
  latest: ArtifactPart;
  /** What the user last tried to save. */
  asked?: string;
}

/** How the reader has left one artifact. */
export interface ArtifactState {
  mode?: ArtifactMode;
  /** The version to compare with. */
  against?: number;
  draft?: ArtifactDraft;
  hasMenu?: boolean;
  /** The content that the reader ran. It is a new object for each press. */
  run?: { content: string };
  /** The page's policy kept its scripts from running. */
  isBlocked?: boolean;
  /** A `sandbox-src` that did not answer. */
  failedSrc?: string;
}

/** A partly filled form. */
export interface FormDraft {
  /** What was typed, by the name of its field. */
  readonly texts: Map<string | undefined, string>;
  /** The value at the last switch between fields and raw JSON. */
  base?: Json;
  isRaw?: boolean;
  /** The user tried to send it, so every error shows. */
  isChecked?: boolean;
}

/** How the reader has left one message. */
export interface MessageState {
  /** The unfinished text of an edit. */
  draft?: string;
  /** The files that it keeps, once the reader has removed one. */
  files?: readonly FilePart[];
  /** They are being asked whether to leave an approved call behind. */
  isAsking?: boolean;
  rating?: 'up' | 'down' | null;
  ratingComment?: string;
  /** The field for a comment on their rating is open. */
  isCommenting?: boolean;
}

/** What the reader has left in one conversation. Its ids and keys may all come again in another. */
export class ThreadState {
  /** The artifact that the reader chose, and how many versions of any there were then. A newer one takes over. */
  artifact?: { id: string; version: number; among: number };
  readonly artifacts = new Map<string, ArtifactState>();
  readonly messages = new Map<string, MessageState>();
  /** The values of the last answer's custom events, by name. They are not stored, and may hold follow-ups. */
  readonly custom = new Map<string, unknown>();
  /** Unfinished edits and answers, and reasons for a denial, by their request's key. */
  readonly forms = new Map<string, FormDraft>();
  readonly reasons = new Map<string, string>();
  /**
   * By the key of a part whose card has had fields: reads an answer that could not be sent from those fields again.
   * It gives nothing if one of them is wrong.
   */
  readonly rereads = new Map<string | undefined, (refused: Answer) => Answer | undefined>();

  readonly #viewStates = new Map<string, Record<string, unknown>>();

  /** The `state` of a view's context, by a key that names the view and what it draws. */
  stateOf(key: string): Record<string, unknown> {
    return getOrCreate(this.#viewStates, key, () => ({}));
  }

  draftOf(key: string): FormDraft {
    return getOrCreate(this.forms, key, () => ({ texts: new Map() }));
  }
}

/** What the reader has opened, typed or chosen. It is kept beside the store, since elements come and go. */
export class ViewState {
  readonly announcements?: Announcements;
  readonly draft = new Draft();
  readonly pendingFiles = new PendingFiles();
  /** The deleted conversations that Undo can bring back, the latest last. */
  deleted: { info: ThreadInfo; transcript: Transcript; wasOpen: boolean }[] = [];
  readonly loadedImages = new Set<string>();
  /** The reader's own choices for disclosures and `Show all`, by a part's key and the control's name. */
  readonly choices = new Map<string, boolean>();
  /** How many pages of a long value show. */
  readonly pages = new Map<string, number>();

  /** The key of the part that the reader asked to be taken to, until its card has taken focus. */
  revealing?: string;
  /** The keys of the parts that hold the search's current match, which are drawn wherever the view is. */
  found?: string[];

  readonly #reveals = new Listeners<[partKey: string]>();
  readonly #listeners = new Set<() => void>();
  readonly threads = new Map<string | undefined, ThreadState>();
  #threadId?: string;
  #lifetime = new AbortController();

  constructor(store?: AgentStore) {
    this.announcements = store && new Announcements(store);
    this.#threadId = store?.getHead().id;
    store?.onEvent((event) => {
      const { type } = event;
      if (type === 'custom') this.thread.custom.set(event.name, event.value);
      if (type === 'run-start' || type === 'branch' || type === 'restore') this.thread.custom.clear();
      if (type !== 'restore' && type !== 'thread-update') return;
      const { id } = store.getHead();
      // The same conversation may get another id, as when it is saved as a copy.
      if (type === 'thread-update') {
        const { thread } = this;
        this.threads.delete(this.#threadId);
        this.threads.set(id, thread);
      }
      this.#threadId = id;
    });
  }

  /** Aborts when everything is forgotten, and is then replaced. It is for elements that keep something themselves. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The state of the conversation on show. */
  get thread(): ThreadState {
    return getOrCreate(this.threads, this.#threadId, () => new ThreadState());
  }

  /** Calls back when the choice of artifact changes, and on `notify`. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Opens a part's card and moves focus there, as soon as that card is drawn. */
  reveal(partKey: string): void {
    this.choices.set(`${partKey}:open`, true);
    this.revealing = partKey;
    this.#reveals.call(partKey);
  }

  /** For whatever has to draw a card before it can be revealed. Returns the way to stop. */
  onReveal(listener: (partKey: string) => void): () => void {
    return this.#reveals.add(listener);
  }

  chooseArtifact(choice: ThreadState['artifact']): void {
    this.thread.artifact = choice;
    this.notify();
  }

  /** Drops everything that the next person must not see. */
  forget(): void {
    for (const kept of [this.pendingFiles, this.loadedImages, this.choices, this.pages, this.threads]) kept.clear();
    this.deleted = [];
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.notify();
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

const states = new WeakMap<object, ViewState>();

/** The view state of a store, or of an element that has none. */
export function viewStateOf(owner: AgentStore | Element): ViewState {
  return getOrCreate(states, owner, () => new ViewState('getSnapshot' in owner ? owner : undefined));
}
