import { type Json, parseIfJson } from '../../../toolkit/core.js';
import { type HistoryStorage, type ThreadChange, type ThreadHead, type ThreadPage } from '../../../toolkit/history.js';
import { follows } from './follows.js';

/** The values of one scope in `sessionStorage` or `localStorage`. Each method throws where a browser blocks those. */
export class WebStorageScope {
  readonly #prefix: string;

  constructor(
    private readonly area: 'sessionStorage' | 'localStorage',
    scope: string,
  ) {
    this.#prefix = `agent-ui-elements:${scope}:`;
  }

  /** The keys that begin with this. */
  keys(start = ''): string[] {
    const all = Object.keys(globalThis[this.area]);
    return all.filter((key) => key.startsWith(this.#prefix + start)).map((key) => key.slice(this.#prefix.length));
  }

  get(key: string): Json | undefined {
    const text = globalThis[this.area].getItem(this.#prefix + key);
    return text === null ? undefined : parseIfJson(text, Infinity);
  }

  /** `undefined` removes it. */
  set(key: string, value: unknown): void {
    if (value === undefined) globalThis[this.area].removeItem(this.#prefix + key);
    else globalThis[this.area].setItem(this.#prefix + key, JSON.stringify(value));
  }
}

/** Conversations that go with the tab. Unlike a database, `sessionStorage` is emptied by the browser itself. */
export class TabStorage implements HistoryStorage {
  constructor(private readonly scope: WebStorageScope) {}

  async list(): Promise<ThreadHead[]> {
    return this.scope.keys('head:').map((key) => ({ ...Object(this.scope.get(key)), id: key.slice(5) }) as ThreadHead);
  }

  async load(id: string): Promise<ThreadPage | undefined> {
    const head = this.#headOf(id);
    if (!head) return undefined;
    const length = Number(head.length) || this.scope.keys(partKey(id, '')).length;
    const messages = Array.from({ length }, (_, index) => this.scope.get(partKey(id, index)));
    return { head, start: 0, messages, branches: this.scope.get(`branches:${id}`) } as unknown as ThreadPage;
  }

  async save(change: ThreadChange): Promise<boolean> {
    const { head, messages, branches } = change;
    const stored = this.#headOf(head.id);
    if (!follows(change, stored)) return false;
    const writes = new Map<string, unknown>(messages.map(({ index, message }) => [partKey(head.id, index), message]));
    for (let index = head.length; index < (stored?.length ?? 0); index++)
      writes.set(partKey(head.id, index), undefined);
    if (branches) writes.set(`branches:${head.id}`, branches);
    writes.set(`head:${head.id}`, head);
    const before = [...writes.keys()].map((key) => [key, this.scope.get(key)] as const);
    try {
      for (const [key, value] of writes) this.scope.set(key, value);
    } catch (thrown) {
      // Half a change must not stay. Emptied first, so that what was there fits again.
      for (const [key] of before) this.scope.set(key, undefined);
      for (const [key, value] of before) this.scope.set(key, value);
      throw thrown;
    }
    return true;
  }

  async delete(id: string): Promise<void> {
    for (const key of [`head:${id}`, `branches:${id}`, ...this.scope.keys(partKey(id, ''))])
      this.scope.set(key, undefined);
  }

  #headOf(id: string): ThreadHead | undefined {
    const head = this.scope.get(`head:${id}`);
    return head === undefined ? undefined : (Object(head) as ThreadHead);
  }
}

const partKey = (id: string, index: number | ''): string => `message:${JSON.stringify(id)}:${index}`;
