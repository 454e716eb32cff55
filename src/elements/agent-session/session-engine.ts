import { AgentClient } from '../../client/client.js';
import { protocolIn } from '../../client/connection/connection.js';
import { checkCarried, checkGiven } from '../../session/given-files.js';
import type { Protocol, RunResult, SendOptions } from '../../client/options.js';
import { Threads } from '../../features/history/threads.js';
import { type Attachment, refusalOfFile, storeFile } from '../../core/files/attachments.js';
import { errorFrom } from '../../core/errors.js';
import type { AgentStore } from '../../core/store/store.js';
import { report } from '../../ui/element/events.js';
import { keyOf } from '../../core/store/records.js';
import { viewStateOf } from '../../session/view-state.js';
import type { SessionSettings } from './session-settings.js';

export interface SessionSendOptions extends Omit<SendOptions, 'files'> {
  /** Attachments. Each is checked, and a `File` is then uploaded or read. With any, the text may be blank. */
  files?: ArrayLike<Attachment | File>;
}

const engines = new WeakMap<AgentStore, SessionEngine>();

/** The client and the conversations behind a session's store, and their ties to the page. */
export class SessionEngine {
  readonly client: AgentClient;
  readonly threads: Threads;
  #ties?: AbortController;
  #stops = 0;
  /** One for each message that waits for its files. */
  readonly #uploads = new Set<AbortController>();

  /**
   * A store may outlive its session, as when a framework mounts anew. The next session then takes over its engine,
   * since a second one would store the conversation twice and keep the old session alive.
   */
  static for(host: SessionSettings, store: AgentStore): SessionEngine {
    const known = engines.get(store);
    const isTaken = !known || (known.host !== host && known.#ties && known.host.isConnected);
    const engine = isTaken ? new SessionEngine(host, store) : known;
    if (engine.host !== host) engine.threads.isPinned = false;
    engine.host = host;
    engines.set(store, engine);
    return engine;
  }

  private constructor(
    public host: SessionSettings,
    store: AgentStore,
  ) {
    const settings = new Proxy({}, { get: (_, name) => Reflect.get(this.host, name) });
    this.client = new AgentClient(settings, store);
    this.client.onRunEnd = (result) => report(this.host, 'agent-run-end', result);
    this.threads = new Threads(this.client, settings);
    const viewState = viewStateOf(store);
    this.threads.draft = viewState.drafts.draft;
    viewState.drafts = this.threads;
    this.threads.onForget = () => viewState.forget();
    const follow = (): void => {
      const { currentId, items } = this.threads;
      viewState.pendingFiles.turnTo(currentId, !items.some(({ id }) => id === currentId));
      viewState.notify();
    };
    this.threads.subscribe(follow);
    follow();
  }

  get fileTypes(): string {
    // An upload may convert a file.
    return (!this.host.upload && this.protocol?.fileTypes) || '';
  }

  /** An agent function has none. */
  get protocol(): Protocol | undefined {
    try {
      return this.host.agent ? undefined : protocolIn(this.host);
    } catch {
      // The request reports the unknown protocol.
      return undefined;
    }
  }

  /** The session is in a page. */
  start(): void {
    if (this.#ties) return;
    const { signal } = (this.#ties = new AbortController());
    const save = (): unknown => this.threads.save();
    addEventListener('pagehide', save, { signal });
    document.addEventListener('visibilitychange', save, { signal });
    for (const unsubscribe of [this.#reportStatus(), this.#reportThreads()])
      signal.addEventListener('abort', unsubscribe);
  }

  /** The session has left the page for good. */
  stop(host: SessionSettings): void {
    if (host !== this.host) return;
    this.#stops++;
    this.#abortUploads();
    this.client.close();
    void this.threads.save();
    this.threads.close();
    this.#ties?.abort();
    this.#ties = undefined;
  }

  /** Takes up the present settings. */
  refresh(): void {
    if (!this.#ties) return;
    this.client.toolbox.refresh();
    this.threads.configure();
  }

  showThread(id: string | undefined): void {
    this.threads.isPinned = Boolean(id);
    // Frameworks clear an attribute that was never set.
    if (id || this.host.hasUpdated) void this.threads.open(id);
  }

  /** A run that began before the stored conversation was on show would be swept away by it, so it waits. */
  run(start: (client: AgentClient) => Promise<RunResult>): Promise<RunResult> {
    this.refresh();
    const stops = this.#stops;
    const { switches, opening } = this.threads;
    const isWanted = (): boolean => stops === this.#stops && switches === this.threads.switches;
    const later = opening?.then(() => (isWanted() ? this.run(start) : INTERRUPTED));
    return later ?? start(this.client);
  }

  /** An answer that could not be sent goes as its card shows it now, since the user may have corrected it. */
  retry(): Promise<RunResult> {
    return this.run((client) =>
      client.retry((part, refused) => {
        const reread = viewStateOf(client.store).thread.rereads.get(keyOf(part));
        return reread ? reread(refused) : refused;
      }),
    );
  }

  send(text: string, options: SessionSendOptions = {}): Promise<RunResult> {
    return this.run((client) =>
      options.files?.length ? this.#sendFiles(text, options) : client.send(text, options as SendOptions),
    );
  }

  async #sendFiles(text: string, options: SessionSendOptions): Promise<RunResult> {
    const { host, client, threads } = this;
    const { currentId } = threads;
    const aborter = new AbortController();
    const { signal } = aborter;
    const unsubscribe = threads.subscribe(() => threads.currentId === currentId || aborter.abort());
    this.#uploads.add(aborter);
    try {
      const { protocol } = this;
      const { attachmentSize } = client.store.limits;
      const given = Array.from(options.files ?? [], (file) => {
        // No upload will convert this one.
        if (!(file instanceof Blob))
          return checkGiven(file, host.accept || (protocol?.fileTypes ?? ''), attachmentSize, protocol);
        // A bare Blob has no name.
        const named = file.name ? file : new File([file], 'file', { type: file.type });
        const refusal = refusalOfFile(named, host.accept || this.fileTypes, attachmentSize);
        if (refusal) throw refusal;
        return named;
      });
      const context = { signal, progress: () => undefined };
      // With nothing to read or upload, the message is on show as soon as `send` returns.
      const files = given.some((file) => file instanceof Blob)
        ? await Promise.race([
            Promise.all(given.map((file) => (file instanceof Blob ? storeFile(file, host.upload, context) : file))),
            // A hook may ignore its signal.
            new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined))),
          ])
        : (given as Attachment[]);
      for (const file of files ?? []) checkCarried(file, protocol);
      return files && !signal.aborted ? client.send(text, { ...options, files }) : INTERRUPTED;
    } catch (thrown) {
      aborter.abort();
      return { status: 'failed', error: errorFrom(thrown) };
    } finally {
      unsubscribe();
      this.#uploads.delete(aborter);
    }
  }

  #abortUploads(): void {
    for (const aborter of this.#uploads) aborter.abort();
  }

  stopRun(): void {
    this.#stops++;
    this.#abortUploads();
    this.client.stop();
  }

  /** What is on show is written before it is replaced. */
  replace(restore: (client: AgentClient) => void): void {
    this.refresh();
    void this.threads.save();
    restore(this.client);
    this.#stops++;
  }

  /** A session that is in no page has a history too. */
  clearHistory(): Promise<void> {
    this.threads.configure();
    if (!this.#ties) this.threads.close();
    return this.threads.clear();
  }

  readonly #expectUnload = (): void => {
    this.client.expectUnload();
    void this.threads.save();
  };

  #reportStatus(): () => void {
    const { store } = this.client;
    let { status } = store;
    return store.subscribe(() => {
      const previous = status;
      status = store.status;
      // Only during a run, since a listener can keep a page out of the back-forward cache.
      if (/idle|error/.test(status)) removeEventListener('beforeunload', this.#expectUnload);
      else addEventListener('beforeunload', this.#expectUnload, { signal: this.#ties?.signal });
      if (status !== previous) report(this.host, 'agent-status-change', { status, previous });
    });
  }

  #reportThreads(): () => void {
    const { threads } = this;
    let { currentId: id, error } = threads;
    return threads.subscribe(() => {
      if (error !== threads.error && (error = threads.error)) report(this.host, 'agent-storage-error', { error });
      if (id !== threads.currentId && !threads.opening)
        report(this.host, 'agent-thread-change', { id: (id = threads.currentId) });
    });
  }
}

const INTERRUPTED: RunResult = { status: 'interrupted' };
