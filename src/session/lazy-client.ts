import type { AgentClient, ClientHost } from '../client/client.js';
import type { ClientOptions, RunResult, SendOptions } from '../client/options.js';
import type { Bookmark } from '../client/resume/bookmark.js';
import { userMessage } from '../client/run/user-messages.js';
import { type AgentError, errorFrom } from '../core/errors.js';
import { load, peek } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import { rareReducers } from '../core/store/rules.js';
import type { AgentStore } from '../core/store/store.js';
import { protocolFor } from '../protocols/lookup.js';
import { loadService } from '../core/registry/load-part.js';
import type { LazyStore } from './lazy-store.js';
import { type ClientCall, INTERRUPTED, type SessionClient } from './session-parts.js';

/** A call that waits for the client. */
interface Queued {
  call: ClientCall<unknown>;
  /** Only a call that starts a run has it. Stop ends those, and leaves the others. */
  resolve?(result: RunResult | Promise<RunResult>): void;
  /** Loads what the call needs beside the client. */
  prepare?(): Promise<unknown>;
  /** Shows a user message, with its run as submitted. */
  show?(): void;
  /** What Retry does after a failed load. */
  again?(): Promise<RunResult>;
}

/** Stands for the client, which loads on first need. Calls wait for it in order, and a user message shows meanwhile. */
export class LazyClient implements SessionClient {
  /** Repeats the call that a failed load ended. */
  #retryFailed?: Queued['again'];
  #callArguments?: Parameters<ClientCall<void>>;
  #queue: Queued[] = [];
  /** The call whose run the store shows. It is always the first in the queue. */
  #shown?: Queued;
  /** A stored response that resumes before any call, unless a new run has replaced it. */
  #resumption?: { bookmark: Bookmark; isPassiveTab?: boolean; isSuspended?: boolean };
  #isLoading = false;

  constructor(
    private readonly options: ClientOptions,
    private readonly store: AgentStore & Partial<Pick<LazyStore, 'isHolding'>>,
    private readonly host: ClientHost,
  ) {
    store.onEvent(({ type }) => {
      if (type === 'restore' || type === 'run-start') this.#retryFailed = this.#resumption = undefined;
      if (type === 'restore' && this.#shown) this.#endShown(INTERRUPTED, false);
    });
    this.#create();
  }

  get loaded(): AgentClient | undefined {
    return this.#callArguments?.[0];
  }

  get bookmark(): Bookmark | undefined {
    return this.#resumption?.bookmark ?? this.loaded?.bookmark;
  }

  send(text: string, options: SendOptions): Promise<RunResult> {
    if (this.#ready) return this.#ready[0].send(text, options);
    const message = userMessage(text, options.files ?? []);
    if (!message) return this.run((client) => client.send(text, options));
    let isInStore = false;
    const enqueue = (): Promise<RunResult> =>
      new Promise((resolve) => {
        const queued: Queued = {
          call: (client) => (isInStore ? client.sendShown(options.body) : client.send(text, options)),
          resolve,
          again: enqueue,
          show: () => {
            this.#shown = queued;
            if (!isInStore) this.store.apply({ type: 'message', message });
            isInStore = true;
            // A listener may have stopped it.
            if (this.#shown === queued) this.store.apply({ type: 'run-start' });
          },
        };
        if (this.#queue.length === 1) this.#endShown(INTERRUPTED);
        if (this.#queue.push(queued) === 1) queued.show?.();
        void this.#load();
      });
    return enqueue();
  }

  run(call: ClientCall<Promise<RunResult>>, again = call): Promise<RunResult> {
    if (this.#ready && rareReducers()) return call(...this.#ready);
    return new Promise((resolve) => this.#enqueue({ call, resolve, again: () => this.run(again) }));
  }

  retry(call: ClientCall<Promise<RunResult>>): Promise<RunResult> {
    const again = this.#retryFailed;
    this.#retryFailed = undefined;
    if (again) this.store.apply({ type: 'error-clear' });
    return again ? again() : this.run(call);
  }

  /** After a failed load it waits for the next one. */
  call(call: ClientCall<void>, prepare?: Queued['prepare']): void {
    if (this.#ready && rareReducers() && !prepare) call(...this.#ready);
    else this.#enqueue({ call, prepare });
  }

  resume(bookmark: Bookmark, isPassiveTab?: boolean): void {
    if (this.#ready) return this.#ready[0].resume(bookmark, isPassiveTab);
    this.#resumption = { bookmark, isPassiveTab };
    void this.#load();
  }

  stop(): void {
    this.#resumption = undefined;
    this.#endRuns();
    if (this.loaded) this.loaded.stop();
    else if (this.store.getSnapshot().waiting.length) this.store.apply({ type: 'run-end', status: 'interrupted' });
  }

  /** Ends any run, and leaves an approval to be answered later. */
  suspend(): void {
    if (this.#resumption) this.#resumption.isSuspended = true;
    this.#endRuns();
    this.loaded?.suspend();
  }

  dropQueue(): void {
    this.#endRuns();
    this.#queue = [];
  }

  /** The client, unless earlier calls or events still wait. */
  get #ready(): Parameters<ClientCall<void>> | undefined {
    return this.#queue.length || this.#resumption || this.store.isHolding ? undefined : this.#create();
  }

  #create(): Parameters<ClientCall<void>> | undefined {
    const service = !this.#callArguments && peek(lookup('services', 'client'));
    if (service) this.#callArguments = [new service.AgentClient(this.options, this.store, this.host), service];
    return this.#callArguments;
  }

  #enqueue(queued: Queued): void {
    this.#queue.push(queued);
    void this.#load();
  }

  async #load(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      // If only the protocol fails, the request tries again and reports that.
      await Promise.all([loadService('client'), load(protocolFor(this.options)).catch(console.warn)]);
      this.#resumeStored();
      for (let next; (next = this.#queue[0]);) {
        // Only a new message can do without the rare reducers.
        if (!rareReducers() && (!next.show || this.store.isHolding)) await loadService('reducers');
        if (next.prepare) await next.prepare();
        if (next === this.#queue[0]) this.#runFirst();
      }
    } catch (thrown) {
      this.#isLoading = false;
      return this.#fail(errorFrom(thrown));
    }
    this.#isLoading = false;
  }

  #resumeStored(): void {
    const resumption = this.#resumption;
    const [client] = this.#create() ?? [];
    this.#resumption = undefined;
    if (resumption) client?.resume(resumption.bookmark, resumption.isPassiveTab);
    // The client still needs the bookmark, for an approval that is answered later.
    if (resumption?.isSuspended) client?.suspend();
  }

  #runFirst(): void {
    const loaded = this.#callArguments;
    const next = this.#queue.shift();
    this.#shown = undefined;
    try {
      const result = loaded && next?.call(...loaded);
      next?.resolve?.(result as Promise<RunResult>);
    } catch (thrown) {
      // Its caller has returned long ago.
      console.error(thrown);
    }
  }

  #fail(error: AgentError): void {
    const failed: RunResult = { status: 'failed', error };
    const queue = this.#queue;
    const isNeeded = queue.some((queued) => !queued.show) || this.#resumption;
    this.#queue = queue.filter(({ resolve }) => !resolve);
    for (const queued of queue) {
      // A message that waited behind another call is shown now, so that its text is not lost.
      if (queued !== this.#shown) queued.show?.();
      this.#retryFailed = queued.again;
      if (this.#shown) this.#endShown(failed);
      else queued.resolve?.(failed);
    }
    // With no such answer, this event only sets the error, and approvals go on waiting.
    if (isNeeded && this.store.status !== 'error') this.store.apply({ type: 'answer-withdraw', id: '', error });
  }

  #endRuns(): void {
    this.#retryFailed = undefined;
    const runs = this.#queue.filter((queued) => queued.resolve && queued !== this.#shown);
    this.#queue = this.#queue.filter((queued) => !runs.includes(queued));
    for (const queued of runs) queued.resolve?.(INTERRUPTED);
    this.#endShown(INTERRUPTED);
  }

  #endShown(result: RunResult, isInStore = true): void {
    const shown = this.#shown;
    if (!shown) return;
    this.#shown = undefined;
    this.#queue = this.#queue.filter((queued) => queued !== shown);
    if (isInStore)
      this.store.apply({
        type: 'run-end',
        status: result.error ? 'failed' : 'interrupted',
        ...(result.error && { error: result.error }),
      });
    shown.resolve?.(result);
    this.host.onRunEnd?.(result);
  }
}
