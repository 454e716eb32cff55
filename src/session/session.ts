import type { ClientOptions, Keeper, RunResult, SendOptions } from '../client/options.js';
import { Toolbox } from '../client/toolbox.js';
import { errorFrom } from '../core/errors.js';
import type { Answer } from '../core/events.js';
import type { Attachment } from '../core/files/attachments.js';
import type { Json } from '../core/json/json.js';
import type { Rules } from '../core/permissions.js';
import { load, type Loadable, peek, prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import { keyOf } from '../core/store/records.js';
import type { AgentStore } from '../core/store/store.js';
import { type QuestionPart, requestIdOf, type ToolPart, type Transcript } from '../core/transcript.js';
import { protocolFor } from '../protocols/lookup.js';
import type { FileOptions } from './attachments.js';
import { loadPart, loadService } from '../core/registry/load-part.js';
import type { PersistOptions } from './persist.js';
import {
  type ClientCall,
  INTERRUPTED,
  type SessionClient,
  sessionParts,
  type SessionThreads,
} from './session-parts.js';
import { type ViewState, viewStateOf } from './view-state.js';

/** Each is read when it is needed, so a change applies to the next request. */
export type SessionOptions = ClientOptions & PersistOptions & FileOptions;

export interface SessionSendOptions extends Omit<SendOptions, 'files'> {
  /** Attachments. Each is checked, and a `File` is then uploaded or read. With any, the text may be blank. */
  files?: ArrayLike<Attachment | File>;
}

export interface SessionHost {
  store?: AgentStore;
  onRunEnd?: (result: RunResult) => void;
}

/** One agent's conversations: the store, the client that runs them, and what the user has typed and opened. */
export class Session {
  readonly store: AgentStore;
  readonly viewState: ViewState;
  readonly toolbox: Toolbox;
  readonly threads: SessionThreads;
  readonly client: SessionClient;
  /** Aborts whatever waits to act on the open conversation, when that is left or stopped. */
  #conversation = new AbortController();
  #isStarted = false;
  /** The run that ends now is about to be made again, so to the page it is still the same run. */
  #isRepeating = false;

  constructor(
    readonly options: SessionOptions,
    { store = sessionParts().createStore(), onRunEnd }: SessionHost = {},
  ) {
    const parts = sessionParts();
    this.store = store;
    const viewState = (this.viewState = viewStateOf(store));
    const toolbox = (this.toolbox = new Toolbox(options, store));
    const keeper: Keeper = {
      save: () => threads.history?.keeper.save(),
      loadAll: () => threads.history?.keeper.loadAll(),
      check: () => threads.history?.keeper.check(),
    };
    const reportEnd = (result: RunResult): unknown => this.#isRepeating || onRunEnd?.(result);
    const client = (this.client = parts.createClient(options, store, { toolbox, keeper, onRunEnd: reportEnd }));
    const { draft } = viewState;
    const onSwitch = (): void => this.#leave();
    const onForget = (): void => viewState.forget();
    const threads: SessionThreads = (this.threads = parts.createThreads({
      store,
      options,
      draft,
      client,
      onSwitch,
      onForget,
    }));
    draft.onEdit((previous) => threads.history?.saveDraft(previous));
    this.#followThreads();
  }

  /** The files that the protocol's provider reads, once the protocol has loaded. */
  get fileTypes(): string {
    // An upload may convert a file.
    return (!this.options.upload && peek(protocolFor(this.options))?.fileTypes) || '';
  }

  get allowedTools(): string[] {
    return this.client.loaded?.alwaysAllowed?.names ?? [];
  }

  /** From now until `close`, it connects to storage and to MCP servers. */
  start(): void {
    this.#isStarted = true;
  }

  /** Applies the current options. */
  refresh(): void {
    if (!this.#isStarted) return;
    this.toolbox.refresh();
    this.threads.configure();
  }

  /** Ends any run, saves, and disconnects. An approval can still be answered after the next `start`. */
  close(): void {
    this.#isStarted = false;
    this.#abortWaiting();
    this.client.suspend();
    (this.client.loaded ?? this.toolbox).close();
    void this.threads.save();
    this.threads.close();
  }

  /** Starts to load what a first message needs. */
  prefetch(): void {
    prefetch(lookup('services', 'client'));
    prefetch(protocolFor(this.options));
  }

  /** The page may be about to unload. */
  expectUnload(): void {
    this.client.loaded?.expectUnload();
    void this.threads.save();
  }

  /** The code that `fileTypes` and `checkFile` need. */
  get fileChecks(): Loadable<object>[] {
    return [lookup('services', 'attachments'), protocolFor(this.options)].filter((part) => part !== undefined);
  }

  /** Throws if the protocol cannot carry the file. */
  checkFile(file: Attachment): void {
    peek(lookup('services', 'attachments'))?.checkCarried(file, peek(protocolFor(this.options)));
  }

  send(text: string, options: SessionSendOptions = {}): Promise<RunResult> {
    return this.#whenOpen(() =>
      options.files?.length
        ? this.#sendFiles(text, options)
        : this.#onLatest(() => this.client.send(text, options as SendOptions)),
    );
  }

  respond(id: string, answer: Answer): Promise<RunResult> {
    const again: ClientCall<Promise<RunResult>> = (client) => {
      const part = this.store.getSnapshot().waiting.find((waiting) => requestIdOf(waiting) === id);
      const current = part ? this.#reread(part, answer) : answer;
      return current ? client.respond(id, current) : client.retry();
    };
    return this.#whenOpen(() => this.client.run((client) => client.respond(id, answer), again));
  }

  retry(): Promise<RunResult> {
    return this.#whenOpen(() => this.#onLatest(() => this.client.retry((client) => client.retry(this.#reread))));
  }

  regenerate(messageId: string): Promise<RunResult> {
    return this.#run((client) => client.regenerate(messageId));
  }

  edit(messageId: string, text: string, files?: readonly Attachment[]): Promise<RunResult> {
    return this.#run((client) => client.edit(messageId, text, files));
  }

  retryTask(id: string, prompt?: string): Promise<RunResult> {
    return this.#run((client, { retryTask }) => retryTask(client, id, prompt));
  }

  cancelTask(id: string): void {
    this.client.call((client, { cancelTask }) => cancelTask(client, id));
  }

  selectVersion(messageId: string, position: number): void {
    this.client.call((client) => client.selectVersion(messageId, position));
  }

  revokeTool(name?: string, input?: Json): void {
    const allowed = this.client.loaded?.alwaysAllowed;
    if (allowed) allowed.revoke(name, input);
    else if (this.options.permissions) this.withRules((rules) => rules.revoke(name, input));
  }

  /** Calls back with the rules for approvals, once their code has loaded. */
  withRules(use: (rules: Rules) => void): void {
    this.client.call(
      (client) => use(client.alwaysAllowed),
      () => loadService('answers'),
    );
  }

  stop(): void {
    this.#abortWaiting();
    this.client.stop();
  }

  clearError(): void {
    this.store.apply({ type: 'error-clear' });
  }

  editArtifact(id: string, content: string): void {
    if (!this.store.getPart('artifact', id)) throw new RangeError(`There is no artifact "${id}".`);
    if (typeof content !== 'string') throw new TypeError('The content must be a string.');
    this.store.apply({ type: 'artifact-edit', id, content });
  }

  restore(transcript: Transcript): void {
    this.#saveBeforeReplacing();
    this.store.apply({ type: 'restore', transcript });
    this.#leave();
  }

  importMessages(protocol: NonNullable<ClientOptions['protocol']>, messages: readonly unknown[]): void {
    this.refresh();
    const { id, state } = this.store.getSnapshot();
    const format = protocolFor({ protocol });
    const needs = [format, lookup('services', 'importers')];
    const isMissing = needs.some((need) => need && !peek<unknown>(need));
    const replace: ClientCall<void> = (client) => {
      this.#saveBeforeReplacing();
      // A stored conversation may have opened during the load, and must not be overwritten.
      if (id !== this.threads.currentId) client.restore({ version: 1, id, state, messages: [] });
      client.importMessages(protocol, messages);
    };
    this.client.call(replace, isMissing ? () => Promise.all(needs.map(load<unknown>)) : undefined);
    this.#abortWaiting();
  }

  /** `options` are those to delete under, if they were read before the call. */
  clearHistory(options?: PersistOptions): Promise<void> {
    for (const { signOut } of this.toolbox.groups) signOut?.();
    // A session that was not started has a history too.
    this.threads.configure();
    if (!this.#isStarted) this.threads.close();
    return this.threads.clear(options);
  }

  /** An answer that could not be sent is sent as its card shows it now, since the user may have corrected it. */
  readonly #reread = (part: ToolPart | QuestionPart, unsent: Answer): Answer | undefined => {
    const reread = this.viewState.thread.rereads.get(keyOf(part));
    return reread ? reread(unsent) : unsent;
  };

  #run(call: ClientCall<Promise<RunResult>>): Promise<RunResult> {
    return this.#whenOpen(() => this.#onLatest(() => this.client.run(call)));
  }

  /** Starts a run at once, and again if another tab or device turns out to have gone on with the conversation. */
  #onLatest(start: () => Promise<RunResult>): Promise<RunResult> {
    let repeated: Promise<RunResult> | undefined;
    this.threads.history?.beforeRun((showLater) => {
      this.#isRepeating = true;
      showLater();
      this.#isRepeating = false;
      repeated = start();
    });
    return start().then((result) => repeated ?? result);
  }

  /** A run that began while a stored conversation was loading would be replaced by it, so it waits. */
  #whenOpen(start: () => Promise<RunResult>): Promise<RunResult> {
    this.refresh();
    const { signal } = this.#conversation;
    return this.threads.opening?.then(() => (signal.aborted ? INTERRUPTED : this.#whenOpen(start))) ?? start();
  }

  async #sendFiles(text: string, options: SessionSendOptions): Promise<RunResult> {
    const { signal } = this.#conversation;
    const given = Array.from(options.files ?? []);
    try {
      if (!this.fileChecks.every(peek)) await Promise.all(this.fileChecks.map((part) => loadPart('files', part)));
      const { prepareFiles } = peek(lookup('services', 'attachments')) ?? (await loadService('attachments'));
      const protocol = peek(protocolFor(this.options));
      const prepared = !signal.aborted && prepareFiles(given, this.options, protocol, this.store.limits, signal);
      // With nothing to load, read or upload, the message shows before `send` returns.
      const files = prepared instanceof Promise ? await prepared : prepared;
      return files && !signal.aborted
        ? this.#onLatest(() => this.client.send(text, { ...options, files }))
        : INTERRUPTED;
    } catch (thrown) {
      return { status: 'failed', error: errorFrom(thrown) };
    }
  }

  #saveBeforeReplacing(): void {
    this.refresh();
    void this.threads.save();
  }

  #followThreads(): void {
    const { store, threads, viewState } = this;
    let id = threads.currentId;
    store.onEvent(({ type }) => {
      if (type !== 'restore' && type !== 'thread-update') return;
      // What waits for a conversation that is opening is meant for that one.
      if (type === 'restore' && id !== threads.currentId && !threads.opening) this.#abortWaiting();
      id = threads.currentId;
    });
    const showFiles = (): void => {
      const { currentId, items } = threads;
      viewState.pendingFiles.switchTo(currentId, !items.some((item) => item.id === currentId));
      viewState.notify();
    };
    threads.subscribe(showFiles);
    showFiles();
  }

  #leave(): void {
    this.#abortWaiting();
    this.client.dropQueue?.();
  }

  #abortWaiting(): void {
    const aborted = this.#conversation;
    this.#conversation = new AbortController();
    aborted.abort();
  }
}
