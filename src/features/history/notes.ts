import { asRecord, asString } from '../../toolkit/core.js';
import type { WebStorageScope } from './storage/web-storage.js';

/** Small texts, such as drafts, kept in web storage where there is one, and otherwise in memory. */
export class Notes {
  readonly #texts = new Map<string, string>();

  constructor(
    private readonly kind: string,
    private readonly scope?: WebStorageScope,
  ) {}

  get(name: string, ttl = Infinity): string {
    const { text, at } = asRecord(this.#try((scope) => scope.get(`${this.kind}:${name}`)));
    return this.#texts.get(name) ?? ((Number(at) + ttl > Date.now() && asString(text)) || '');
  }

  set(name: string, text: string): void {
    if (this.#texts.get(name) === text) return;
    this.#texts.set(name, text);
    this.#try((scope) => scope.set(`${this.kind}:${name}`, text ? { text, at: Date.now() } : undefined));
  }

  clear(): void {
    this.#texts.clear();
    this.#try((scope) => scope.keys(`${this.kind}:`).forEach((key) => scope.set(key, undefined)));
  }

  #try<T>(use: (scope: WebStorageScope) => T): T | undefined {
    try {
      return this.scope && use(this.scope);
    } catch {
      // A browser that blocks this blocks the conversation's own store too, and that is reported.
      return undefined;
    }
  }
}
