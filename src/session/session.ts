import { AgentClient } from '../client/client.js';
import { protocolFor } from '../protocols/lookup.js';
import { checkCarried, checkGiven } from './given-files.js';
import type { AnyProtocol, RunResult, SendOptions } from '../client/options.js';
import { Threads } from '../features/history/threads.js';
import { type Attachment, refusalOfFile, storeFile } from '../core/files/attachments.js';
import { errorFrom } from '../core/errors.js';
import type { AgentStore } from '../core/store/store.js';
import { keyOf } from '../core/store/records.js';
import { viewStateOf } from './view-state.js';
import { cancelTask, retryTask } from '../client/run/task-actions.js';
import type { ClientOptions } from '../client/options.js';
import type { PersistOptions } from '../features/history/place.js';
import type { Upload } from '../core/files/attachments.js';
import type { Answer } from '../core/events.js';
import type { ToolOffer } from '../core/tools.js';
import type { Transcript } from '../core/transcript.js';
import { peek, prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';

export interface SessionSendOptions extends Omit<SendOptions, 'files'> {
  /** Attachments. Each is checked, and a `File` is then uploaded or read. With any, the text may be blank. */
  files?: ArrayLike<Attachment | File>;
}

export type SessionOptions = ClientOptions & PersistOptions & { accept?: string; upload?: Upload };

/** One agent's conversations: the store, the client that runs them, and what the user has typed. */
export class Session {
  readonly client: AgentClient;
  readonly threads: Threads;
  readonly store: AgentStore;
  #ties = false;
  #stops = 0;
  /** One for each message that waits for its files. */
  readonly #uploads = new Set<AbortController>();

  constructor(
    readonly host: SessionOptions,
    { store, onRunEnd }: { store: AgentStore; onRunEnd?: (result: RunResult) => void },
  ) {
    this.store = store;
    this.client = new AgentClient(host, store);
    this.client.onRunEnd = onRunEnd;
    this.threads = new Threads(this.client, host);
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
  get protocol(): AnyProtocol | undefined {
    return peek(protocolFor(this.host));
  }

  start(): void {
    this.#ties = true;
  }
  close(): void {
    this.#stops++;
    this.#abortUploads();
    this.client.close();
    void this.threads.save();
    this.threads.close();
    this.#ties = false;
  }
  get toolbox(): ToolOffer {
    return this.client.toolbox;
  }
  get allowedTools(): string[] {
    return this.client.alwaysAllowed.names;
  }
  prefetch(): void {
    prefetch(lookup('services', 'client'));
  }
  checkFile(file: Attachment): void {
    checkCarried(file, this.protocol);
  }
  revokeTool(name?: string): void {
    this.client.alwaysAllowed.revoke(name);
  }
  respond(id: string, answer: Answer): Promise<RunResult> {
    return this.run((client) => client.respond(id, answer));
  }
  regenerate(id: string): Promise<RunResult> {
    return this.run((client) => client.regenerate(id));
  }
  edit(id: string, text: string): Promise<RunResult> {
    return this.run((client) => client.edit(id, text));
  }
  retryTask(id: string, prompt?: string): Promise<RunResult> {
    return this.run((client) => retryTask(client, id, prompt));
  }
  cancelTask(id: string): void {
    cancelTask(this.client, id);
  }
  selectVersion(id: string, position: number): void {
    this.client.selectVersion(id, position);
  }
  clearError(): void {
    this.client.clearError();
  }
  editArtifact(id: string, content: string): void {
    if (!this.store.getPart('artifact', id)) throw new RangeError(`There is no artifact "${id}".`);
    if (typeof content !== 'string') throw new TypeError('The content must be a string.');
    this.store.apply({ type: 'artifact-edit', id, content });
  }
  restore(transcript: Transcript): void {
    this.replace((client) => client.restore(transcript));
  }
  importMessages(protocol: NonNullable<ClientOptions['protocol']>, messages: readonly unknown[]): void {
    this.replace((client) => client.importMessages(protocol, messages));
  }

  /** Takes up the present settings. */
  refresh(): void {
    if (!this.#ties) return;
    this.client.toolbox.refresh();
    this.threads.configure();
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

  stop(): void {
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
  clearHistory(_place?: PersistOptions): Promise<void> {
    this.threads.configure();
    if (!this.#ties) this.threads.close();
    return this.threads.clear();
  }

  expectUnload(): void {
    this.client.expectUnload();
    void this.threads.save();
  }
}

const INTERRUPTED: RunResult = { status: 'interrupted' };
