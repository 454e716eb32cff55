import { load, peek } from '../../core/registry/loadable.js';
import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import { getOrCreate } from '../../core/util/maps.js';
import type { TextSettings } from '../../ui/element/markdown-context.js';
import { normalise } from './normalise.js';
import type { Snippet, ThreadText } from './snippet.js';
import { readThread } from './thread-text.js';

const DEBOUNCE_MS = 200;
/** Conversations that are read at once: from a slow store, such as a server, and from one that has proved quick. */
const BATCH = 8;
const QUICK_BATCH = 32;
const QUICK_MS_EACH = 2;
/** The time for which reading may go on before the page gets a turn. */
const SLICE_MS = 40;
/** The most text that is kept between keystrokes, in characters. */
const MAX_CACHED = 32_000_000;
/** This many matches are checked within a keystroke, so that those which still match do not blink. */
const RECHECKED = 100;

/** A conversation's text or, once there is no more room, only a word that it does not have. */
interface CachedText {
  updatedAt: number;
  text?: ThreadText;
  lacks?: string;
}

/** A search finds the same without them, and then marks no words. */
const snippets = (): Promise<typeof import('./snippet.js')> => import('./snippet.js');

const stampOf = ({ updatedAt, title }: ThreadInfo): string => `${updatedAt} ${title}`;

/** Finds the conversations that have every word of a query: by title at once, and by their messages as those are read. */
export class ThreadSearch {
  query = '';
  /** The share of the conversations that has been searched, while that goes on. */
  progress?: number;
  hasGaps = false;
  #words: string[] = [];
  /** The conversations that match by their messages. */
  #found = new Map<string, Snippet | undefined>();
  /** Also tells a search that it was abandoned. */
  #timer?: ReturnType<typeof setTimeout>;
  /** Kept until the field is emptied, so that typing another letter reads few conversations again. */
  readonly #cache = new Map<string, CachedText>();
  #freeCache = MAX_CACHED;
  readonly #names = new WeakMap<ThreadInfo, string>();
  /** Each conversation's date and title when the search began. */
  #stamps = new Map<string, string>();

  constructor(
    private readonly getSettings: () => TextSettings,
    private readonly onChange: () => void,
  ) {}

  get isActive(): boolean {
    return this.#words.length > 0;
  }

  /** The rows, with the pinned ones first. In a search titles come first, so that later matches move no row. */
  arrange(items: readonly ThreadInfo[]): readonly ThreadInfo[] {
    const first: ThreadInfo[] = [];
    const rest: ThreadInfo[] = [];
    for (const info of items) {
      if (this.isActive ? !this.#notInTitle(info).length : info.pinned) first.push(info);
      else if (!this.isActive || this.#found.has(info.id)) rest.push(info);
    }
    return first.concat(rest);
  }

  /** Where a conversation's messages match. */
  snippetFor({ id }: ThreadInfo): Snippet | undefined {
    return this.#found.get(id);
  }

  /** Where a name matches. */
  matchIn(name: string): Snippet | undefined {
    return peek(snippets)?.snippetOf({ shown: name, plain: normalise(name) }, this.#words, Infinity);
  }

  /** Abandons any search that is under way. */
  start(query: string, threads?: ThreadList): void {
    clearTimeout(this.#timer);
    this.#timer = this.progress = undefined;
    this.hasGaps = false;
    this.#words = normalise(query).match(/\S+/g) ?? [];
    if (!threads || !this.isActive) {
      this.#found.clear();
      this.#cache.clear();
      this.#stamps.clear();
      this.#freeCache = MAX_CACHED;
    } else {
      if (query !== this.query) {
        const shown = threads.items.filter(({ id }) => this.#found.has(id)).slice(0, RECHECKED);
        this.#found = new Map(
          shown.filter((info) => this.#matchFromCache(info)).map(({ id }) => [id, this.#found.get(id)]),
        );
      }
      this.#stamps = new Map(threads.items.map((info) => [info.id, stampOf(info)]));
      this.progress = 0;
      const loading = load(snippets).then(this.onChange, console.warn);
      this.#timer = setTimeout(() => void this.#read(threads, loading), DEBOUNCE_MS);
    }
    this.query = query;
    this.onChange();
  }

  /** Searches again if a conversation was added or changed since. */
  refresh(threads: ThreadList): void {
    if (this.isActive && threads.items.some((info) => this.#stamps.get(info.id) !== stampOf(info)))
      this.start(this.query, threads);
  }

  #notInTitle(info: ThreadInfo): string[] {
    const name = getOrCreate(this.#names, info, () => normalise(info.title || info.preview || ''));
    return this.#words.filter((word) => !name.includes(word));
  }

  /** Whether a conversation matches, if that is known without reading it. */
  #matchFromCache(info: ThreadInfo): boolean | undefined {
    const words = this.#notInTitle(info);
    const { updatedAt, text, lacks } = this.#cache.get(info.id) ?? {};
    if (!words.length) return true;
    if (updatedAt !== info.updatedAt) return undefined;
    if (text) return words.every((word) => text.plain.includes(word));
    return lacks && words.some((word) => word.includes(lacks)) ? false : undefined;
  }

  /** Caches the text if there is room, and says whether the conversation matches. */
  #cacheAndMatch(info: ThreadInfo, text: ThreadText): boolean {
    const { id, updatedAt } = info;
    const lacks = this.#notInTitle(info).find((word) => !text.plain.includes(word));
    const { length } = text.plain;
    this.#freeCache += this.#cache.get(id)?.text?.plain.length ?? 0;
    const fits = length <= this.#freeCache;
    if (fits) this.#freeCache -= length;
    this.#cache.set(id, fits ? { updatedAt, text } : { updatedAt, lacks });
    return !lacks;
  }

  async #read(threads: ThreadList, loading: Promise<void>): Promise<void> {
    const timer = this.#timer;
    const { items } = threads;
    await loading;
    let reads = 0;
    const check = async (info: ThreadInfo): Promise<void> => {
      const { id } = info;
      // The one on show may have changed since it was saved.
      let isMatch = id === threads.currentId ? undefined : this.#matchFromCache(info);
      let text = this.#cache.get(id)?.text;
      if (isMatch === undefined) {
        reads++;
        text = await readThread(threads, id, this.getSettings()).catch(() => undefined);
        if (timer !== this.#timer) return;
        if (text) isMatch = this.#cacheAndMatch(info, text);
        else this.hasGaps = true;
      }
      const words = this.#notInTitle(info);
      if (text && isMatch && words.length) this.#found.set(id, peek(snippets)?.snippetOf(text, words));
      else this.#found.delete(id);
    };
    for (let at = 0, since = 0, shown = 0, size = BATCH; at < items.length;) {
      if (performance.now() - since > SLICE_MS) {
        const percent = Math.floor((100 * at) / items.length);
        this.progress = percent / 100;
        if (shown !== (shown = percent + this.#found.size)) this.onChange();
        await new Promise((resolve) => setTimeout(resolve));
        since = performance.now();
      }
      if (timer !== this.#timer) return;
      const began = performance.now();
      reads = 0;
      await Promise.all(items.slice(at, (at += size)).map(check));
      if (reads) size = performance.now() - began < reads * QUICK_MS_EACH ? QUICK_BATCH : BATCH;
    }
    if (timer !== this.#timer) return;
    this.progress = undefined;
    this.onChange();
  }
}
