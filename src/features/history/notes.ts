import { asRecord, asString } from '../../toolkit/core.js';
import type { WebStorageScope } from './storage/web-storage.js';

/**
 * Small texts, such as drafts, kept in web storage where there is one, and otherwise in memory. Each tab has those that
 * it wrote, so that another cannot take them away. The `shared` ones are for a tab that has none, as after the browser was closed.
 */
export class Notes {
  readonly #texts = new Map<string, string>();

  constructor(
    private readonly kind: string,
    private readonly tab?: WebStorageScope,
    private readonly shared = tab,
  ) {}

  get(name: string, ttl = Infinity): string {
    const text = this.#texts.get(name) ?? (this.#read(this.tab, name, ttl) || this.#read(this.shared, name, ttl));
    if (text) this.#texts.set(name, text);
    return text;
  }

  set(name: string, text: string): void {
    const previous = this.#texts.get(name);
    if (previous === text) return;
    this.#texts.set(name, text);
    if (text || this.#read(this.shared, name) === previous) this.#write(this.shared, name, text);
    if (this.tab !== this.shared || !text) this.#write(this.tab, name, text);
  }

  /** Takes one out of web storage with what is kept beside it, whichever tab wrote it, and gives it. */
  remove(name: string): string {
    const text = this.get(name);
    this.#texts.delete(name);
    for (const scope of [this.tab, this.shared]) this.#write(scope, name, '');
    this.#removeAll(`${name}\n`);
    return text;
  }

  /** Another page of this tab may have changed them. */
  reload(): void {
    this.#texts.clear();
  }

  clear(): void {
    this.#texts.clear();
    this.#removeAll('');
  }

  #removeAll(start: string): void {
    for (const scope of [this.tab, this.shared])
      this.#try(() => scope?.keys(`${this.kind}:${start}`).forEach((key) => scope.set(key, undefined)));
  }

  #read(scope: WebStorageScope | undefined, name: string, ttl = Infinity): string {
    const { text, at } = asRecord(this.#try(() => scope?.get(`${this.kind}:${name}`)));
    return (Number(at) + ttl > Date.now() && asString(text)) || '';
  }

  #write(scope: WebStorageScope | undefined, name: string, text: string): void {
    this.#try(() => scope?.set(`${this.kind}:${name}`, text ? { text, at: Date.now() } : undefined));
  }

  #try<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch {
      // A browser that blocks this blocks the conversation's own store too, and that is reported.
      return undefined;
    }
  }
}
