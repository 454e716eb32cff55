import type { Session } from '../../session/session.js';
import service from './service.js';
import type { SessionBinding, SessionElement, StoreSettings } from './session-binding.js';
import type { SessionLoader as WaitingLoader } from './session-loader.js';

const callWithSession = function <T>(this: SessionLoader, method: (session: Session) => T): T {
  return method(this.session);
};

/** The one file has a session's code from the start, so its build takes this in place of `session-loader.ts`. */
export class SessionLoader implements Pick<WaitingLoader, keyof WaitingLoader> {
  readonly binding: SessionBinding;
  readonly call = callWithSession;
  readonly request = callWithSession;
  readonly run = callWithSession;

  constructor(private readonly element: SessionElement) {
    this.binding = service.bind(element);
  }

  get session(): Session {
    return this.binding.session;
  }

  require(): Session {
    return this.session;
  }

  get<K extends keyof StoreSettings>(name: K): StoreSettings[K] {
    return (this.binding as StoreSettings)[name];
  }

  set<K extends keyof StoreSettings>(name: K, value: StoreSettings[K]): void {
    (this.binding as StoreSettings)[name] = value;
  }

  connect(): void {
    this.binding.connect();
  }

  disconnect(): void {
    this.binding.disconnect();
  }

  async load(): Promise<void> {
    if (this.element.isConnected) await this.element.updateComplete;
  }
}
