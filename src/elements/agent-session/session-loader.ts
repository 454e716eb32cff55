import type { ContextEvent } from '@lit/context';
import type { RunResult } from '../../client/options.js';
import { onRegistryChange } from '../../core/registry/changes.js';
import { load, peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { storageKeyOf } from '../../session/persist.js';
import type { Session } from '../../session/session.js';
import { announceSession, sessionContext } from '../../ui/element/session-context.js';
import type { SessionBinding, SessionElement, StoreSettings } from './session-binding.js';

/** Gives an element its session as soon as that code is there. Until then it keeps settings and calls, in order. */
export class SessionLoader {
  binding?: SessionBinding;
  readonly #element: SessionElement;
  /** What the element reads back until it has a store. */
  readonly #early: Partial<StoreSettings> = { state: {} };
  readonly #queue = new Set<(binding: SessionBinding) => void>();
  #unwatch?: () => void;

  constructor(element: SessionElement) {
    this.#element = element;
    element.addEventListener('context-request', (event) => this.#handleContextRequest(event));
    this.#bind();
  }

  get session(): Session | undefined {
    return this.binding?.session;
  }

  require(): Session {
    if (!this.session) throw new Error('The session has not loaded yet. First `await element.load()`.');
    return this.session;
  }

  /** It never throws, since Lit and frameworks read a property when they set it. */
  get<K extends keyof StoreSettings>(name: K): StoreSettings[K] | undefined {
    return ((this.binding ?? this.#early) as Partial<StoreSettings>)[name];
  }

  set<K extends keyof StoreSettings>(name: K, value: StoreSettings[K]): void {
    const assign = (target: Partial<StoreSettings>): void => void (target[name] = value);
    assign(this.binding ?? this.#early);
    if (this.binding) return;
    // A setting means another thing before the element is in a page: there, `threadId = null` starts no new chat.
    if (this.#unwatch) this.#enqueue(assign);
    else this.#queue.add(assign);
  }

  connect(): void {
    if (this.binding) return this.binding.connect();
    this.#unwatch = onRegistryChange(() => this.#bind());
    this.#bind();
    // An element that names this one with `for` then asks for it.
    announceSession(this.#element);
  }

  disconnect(): void {
    this.#unwatch?.();
    this.binding?.disconnect();
  }

  async load(): Promise<void> {
    await load(lookup('services', 'session'));
    this.#bind();
    this.require();
    if (this.#element.isConnected) await this.#element.updateComplete;
  }

  /** For a method that gives nothing. After a failed load it waits for the next one. */
  call(method: (session: Session) => void): void {
    if (this.session) return method(this.session);
    const call = this.#forSamePerson(method, undefined);
    this.#enqueue(({ session }) => call(session));
    this.#element.load().catch(console.warn);
  }

  /** For a method that gives a promise. After a failed load it rejects and is dropped, so the caller may repeat it. */
  request<T>(method: (session: Session) => Promise<T>): Promise<T> {
    if (this.session) return method(this.session);
    return new Promise((resolve, reject) => {
      const queued = this.#enqueue(({ session }) => resolve(method(session)));
      this.#element.load().catch((thrown) => this.#queue.delete(queued) && reject(thrown));
    });
  }

  /** For a method that runs the agent, which never rejects. */
  run(method: (session: Session) => Promise<RunResult>): Promise<RunResult> {
    if (this.session) return method(this.session);
    return this.request(this.#forSamePerson(method, Promise.resolve<RunResult>({ status: 'interrupted' }))).catch(
      (thrown) => ({
        status: 'failed',
        error: { code: 'load_failed', message: `${thrown}` },
      }),
    );
  }

  /** A call that waits must not reach the history of an agent or a person that is set meanwhile. */
  #forSamePerson<T>(method: (session: Session) => T, otherwise: T): (session: Session) => T {
    const key = this.#unwatch && storageKeyOf(this.#element);
    return (session) => (key && key !== storageKeyOf(this.#element) ? otherwise : method(session));
  }

  #enqueue(method: (binding: SessionBinding) => void): (binding: SessionBinding) => void {
    const queued = (binding: SessionBinding): void => {
      if (this.#element.isConnected) binding.connect();
      method(binding);
    };
    this.#queue.add(queued);
    return queued;
  }

  #bind(): void {
    const service = !this.binding && peek(lookup('services', 'session'));
    if (!service) return;
    this.#unwatch?.();
    const binding = (this.binding = service.bind(this.#element));
    for (const queued of this.#queue) {
      try {
        queued(binding);
      } catch (thrown) {
        // Its caller has returned long ago.
        console.error(thrown);
      }
    }
    this.#queue.clear();
    // `#unwatch` shows that `connect` has run. An element that is being upgraded is in the page before that.
    if (this.#unwatch && this.#element.isConnected) binding.connect();
    this.#element.requestUpdate();
  }

  /** Keeps a request from reaching a session further up, and answers it after the load. */
  #handleContextRequest(event: Event): void {
    const { context, callback, contextTarget } = event as ContextEvent<typeof sessionContext>;
    if (this.binding || context !== sessionContext || contextTarget === this.#element) return;
    event.stopPropagation();
    this.#queue.add(() => callback(this.#element));
    // A request by `for` is dispatched on the session itself.
    if (event.composedPath()[0] === this.#element) this.#element.load().catch(console.warn);
  }
}
