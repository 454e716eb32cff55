import { type AgentError, Failure, ownError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import { handOver } from '../../core/read-transcript.js';
import { isWriting } from '../../core/store/store.js';
import type { Message, Transcript } from '../../core/transcript.js';
import type { ThreadHead } from './storage/history-storage.js';
import { readPage, storageError } from './storage/read-page.js';
import type { AgentClient } from '../../client/client.js';
import { within } from '../../core/timers.js';
import type { Archive, Opened } from './archive.js';
import { makesCopies, type PersistOptions, type Place, ttlIn } from './place.js';
import { type Origin, PATIENCE_MS, ThreadWriter } from './thread-writer.js';

export interface OpenThreadHost {
  client: AgentClient;
  options: PersistOptions;
  place?: Place;
  archive: Archive;
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another conversation is on show, and not because the host restored one. */
  onOpened(): void;
  onChange(): void;
}

/** The conversation on show, as storage sees it: opening it, writing it, its earlier pages, and leaving it. */
export class OpenThread {
  /** Present while a conversation is being loaded. */
  opening?: Promise<void>;
  /** How it stood in storage when it came on show. */
  origin: Origin = { start: 0, head: null };
  #writer?: ThreadWriter;
  #paging?: Promise<void>;
  /** Changes whenever another conversation comes on show, so that a late load can tell. */
  #visit = 0;
  #isOwnRestore = false;
  readonly #unsubscribe: () => void;

  constructor(private readonly host: OpenThreadHost) {
    // A transcript that the host restores is stored in place of whatever had its id.
    this.#unsubscribe = host.client.store.onEvent(({ type }) => {
      if (type !== 'restore' || this.#isOwnRestore) return;
      this.#visit++;
      this.opening = undefined;
      host.archive.release(this.id);
      this.adopt({ start: 0 });
    });
  }

  get id(): string {
    return this.host.client.store.getSnapshot().id;
  }

  get isEmpty(): boolean {
    const { history, turn } = this.host.client.store.getSnapshot();
    return !history.length && !turn.length;
  }

  /** The index of its first loaded message. */
  get start(): number {
    return this.#writer?.start ?? 0;
  }

  /** What is loaded of it. It shares its values with the store. */
  get loaded(): Pick<Opened, 'transcript' | 'start'> {
    const { store } = this.host.client;
    return {
      transcript: { ...store.getHead(), messages: [...store.getSnapshot().messages] },
      start: this.start,
    };
  }

  /** Starts to write the conversation that is on show. */
  adopt(origin: Origin): void {
    const { client, place, options, archive, onSaved, onError, onChange } = this.host;
    const previous = archive.writes.add(this.#writer);
    this.origin = origin;
    this.#writer =
      place &&
      new ThreadWriter(
        client.store,
        {
          get storage() {
            return place.storage;
          },
          get ttl() {
            return ttlIn(options);
          },
          get bookmark() {
            return client.bookmark;
          },
          onSaved,
          onError,
          onOvertaken: () => this.#load(this.id, 'overtaken'),
        },
        origin,
        previous,
      );
    onChange();
  }

  /** Resolves when what is on show has been written, or storage has had its chance. */
  flush(): Promise<unknown> | undefined {
    const writing = this.#writer?.flush();
    return writing && within(PATIENCE_MS, writing, () => this.host.onError(ownError('storage_failed')));
  }

  /** Writes before something that must not happen twice. Rejects if another tab may have done it. */
  claim(): Promise<unknown> | undefined {
    const writer = this.#writer;
    return this.flush()?.then(() => {
      if (writer?.isBehind && writer === this.#writer) throw new Failure(ownError('storage_failed'));
    });
  }

  /** Ends the run and puts the conversation away. */
  leave(): void {
    const { client, archive } = this.host;
    // An approval that holds its connection open can still be answered later, so it is taken as it stands.
    if (!client.store.getSnapshot().waiting.length) client.suspend();
    const { transcript, start } = this.loaded;
    const writer = this.#writer;
    void writer?.flush()?.then(() => writer.hasUnsaved || archive.noteWritten(transcript));
    this.discard();
    if (this.isEmpty || (writer && !writer.hasUnsaved)) return;
    archive.hold(transcript, client.store.getSnapshot().lastEventAt ?? Date.now(), start);
  }

  /** Lets go of the conversation without keeping it. */
  discard(): void {
    void this.host.archive.writes.add(this.#writer);
    this.#writer = this.opening = undefined;
    this.#visit++;
  }

  /** Another tab deleted the conversation on show. Gives the way to take back a write that crossed with that. */
  noteDeleted(): () => Promise<void> {
    const { id, host } = this;
    const writer = this.#writer;
    return async () => {
      await host.archive.writes.ended(id);
      if (writer) await host.archive.undo(writer);
    };
  }

  /** Shows an empty conversation at once, and then the stored one that `choose` names, if there is one. */
  open(id: string = newId(), choose?: () => Promise<string | undefined>): void {
    const { client, place, archive } = this.host;
    const held = place ? undefined : archive.release(id);
    const state = this.isEmpty ? client.store.getSnapshot().state : {};
    // Set first, so that nobody takes the empty conversation for the one that was chosen.
    this.opening = place && choose && Promise.resolve();
    this.#restore(held?.transcript ?? { version: 1, id, messages: [], state }, { start: 0, head: null });
    if (!place || !choose) return;
    const visit = this.#visit;
    const load = async (): Promise<void> => {
      const chosen = await choose();
      if (chosen && visit === this.#visit && this.isEmpty) await this.#load(chosen, 'opened');
    };
    const opening = within(PATIENCE_MS, this.#reporting(load()), () => this.host.onError(ownError('storage_failed')));
    const done = (this.opening = opening.then(() => {
      if (this.opening === done) this.opening = undefined;
      this.host.onChange();
    }));
    this.host.onChange();
  }

  /** Shows what another tab has written, unless that would cost this one something. */
  async refresh(): Promise<void> {
    if (!this.#isBusy) await this.#reporting(this.#load(this.id, 'heard'));
  }

  /** Loads the page before the first message on show, or every page. Each change of the store visits all messages. */
  loadEarlier(isAll = false): Promise<void> {
    const load = async (): Promise<void> => {
      const { client, place } = this.host;
      const writer = this.#writer;
      if (!place || !writer?.start) return;
      const pages: Message[][] = [];
      let { start } = writer;
      try {
        do {
          const page = await place.storage.load(this.id, start);
          if (writer !== this.#writer) return;
          if (!page || !(page.start < start)) throw new Error('The store gave no earlier page.');
          const wanted = { ...page, messages: page.messages.slice(0, start - page.start) };
          pages.push(readPage(this.id, wanted, client.store.limits.jsonDepth).transcript.messages);
          start = page.start;
        } while (isAll && start > 0);
      } finally {
        if (pages.length && writer === this.#writer) {
          const messages = pages.reverse().flat();
          client.store.apply({ type: 'earlier-messages', messages, hasEarlier: start > 0 });
          writer.noteStored(start, client.store.getSnapshot().messages.slice(0, messages.length));
        }
      }
    };
    return (this.#paging ??= load().finally(() => (this.#paging = undefined)));
  }

  close(): void {
    this.#unsubscribe();
  }

  get #isBusy(): boolean {
    return isWriting(this.host.client.store.status) || Boolean(this.#writer?.hasUnsaved);
  }

  async #load(id: string, cause: 'opened' | 'heard' | 'overtaken'): Promise<void> {
    const { client, archive, onError } = this.host;
    const isForced = cause === 'overtaken';
    const visit = this.#visit;
    const revision = this.#writer?.revision;
    const opened = await archive.open(id);
    // The state that a host sets while this loads is no reason to keep an empty conversation.
    const hasMovedOn = !this.isEmpty && (this.#isBusy || revision !== this.#writer?.revision);
    if (visit !== this.#visit || (!isForced && hasMovedOn)) return;
    if (!opened) return isForced ? this.open() : undefined;
    const { transcript, head, isDamaged } = opened;
    if (head?.revision && head.revision === this.#writer?.revision) return;
    // Loading it anew would drop a reply that is held open for an approval.
    if (cause === 'heard' && head && this.#writer?.takeRename(head)) return;
    archive.release(id);
    if (head && makesCopies(this.host.place?.storage)) handOver(transcript.messages);
    this.#restore(transcript, opened);
    if (isDamaged) onError(ownError('storage_damaged'));
    if (head?.live?.bookmark) client.resume(head.live.bookmark, cause !== 'opened');
  }

  #restore(transcript: Transcript, origin: Origin): void {
    const { store } = this.host.client;
    void this.#writer?.detach();
    this.#isOwnRestore = true;
    try {
      store.apply({ type: 'restore', transcript, hasEarlier: origin.start > 0, wasLive: Boolean(origin.head?.live) });
    } finally {
      this.#isOwnRestore = false;
    }
    this.#visit++;
    this.host.onOpened();
    this.adopt(origin);
  }

  #reporting(work: Promise<void>): Promise<void> {
    return work.catch((thrown) => this.host.onError(storageError(thrown)));
  }
}
