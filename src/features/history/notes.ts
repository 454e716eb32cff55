import { asRecord, asString } from '../../core/json/json.js';
import type { Shelf } from './storage/web-storage.js';

/** Small texts, such as drafts, that outlast a reload where they can, and otherwise the page. */
export class Notes {
  readonly #texts = new Map<string, string>();

  constructor(
    private readonly kind: string,
    private readonly shelf?: Shelf,
  ) {}

  get(name: string, ttl = Infinity): string {
    const { text, at } = asRecord(this.#try((shelf) => shelf.get(`${this.kind}:${name}`)));
    return this.#texts.get(name) ?? ((Number(at) + ttl > Date.now() && asString(text)) || '');
  }

  set(name: string, text: string): void {
    if (this.#texts.get(name) === text) return;
    this.#texts.set(name, text);
    this.#try((shelf) => shelf.set(`${this.kind}:${name}`, text ? { text, at: Date.now() } : undefined));
  }

  clear(): void {
    this.#texts.clear();
    this.#try((shelf) => shelf.keys(`${this.kind}:`).forEach((key) => shelf.set(key, undefined)));
  }

  #try<T>(use: (shelf: Shelf) => T): T | undefined {
    try {
      return this.shelf && use(this.shelf);
    } catch {
      // A browser that blocks this blocks the conversation's own store too, and that is reported.
      return undefined;
    }
  }
}

/** The unsent text of the conversation on show. */
export class Draft {
  text = '';
  #name?: string;
  /** The draft as it was before the user typed into a conversation that was still loading. */
  #beforeEarly?: string;

  constructor(readonly notes: Notes) {}

  write(text: string, isEarly = false): void {
    if (isEarly) this.#beforeEarly ??= this.text;
    this.notes.set(this.#name ?? '', (this.text = text));
  }

  /** No conversation is on its way that the text was meant for. */
  settle(): void {
    this.#beforeEarly = undefined;
  }

  /** The conversation has another name now. Its draft comes along. */
  rename(name: string): void {
    if (name === this.#name) return;
    this.settle();
    this.notes.set(this.#name ?? '', '');
    this.#name = name;
    this.write(this.text);
  }

  /** Another conversation is on show, with a draft of its own. What was typed while it loaded is added to that. */
  turnTo(name: string, ttl: number): void {
    const before = this.#beforeEarly;
    const early = before !== undefined && this.text.startsWith(before) ? this.text.slice(before.length) : '';
    this.settle();
    if (early) this.write(before ?? '');
    this.text = this.notes.get((this.#name = name), ttl);
    if (early) this.write(this.text ? `${this.text}\n${early}` : early);
  }

  clear(): void {
    this.text = '';
    this.settle();
    this.notes.clear();
  }
}
