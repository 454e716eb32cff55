import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import type { Branch, Transcript } from '../../core/transcript.js';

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
  text?: string;
  lacks?: string;
}

/** Without case, accents or the difference between full and half width. */
const normalise = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();

const stampOf = ({ updatedAt, title }: ThreadInfo): string => `${updatedAt} ${title}`;

function textsIn({ messages, branches = [] }: Transcript | Branch): string[] {
  const own = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? part.text : part.type === 'file' ? (part.name ?? []) : [])),
  );
  return own.concat(branches.flatMap(textsIn));
}

/** Finds the conversations that have every word of a query: by title at once, and by their messages as those are read. */
export class ThreadSearch {
  query = '';
  /** The share of the conversations that has been searched, while that goes on. */
  progress?: number;
  hasGaps = false;
  #words: string[] = [];
  #found = new Set<string>();
  /** Also tells a search that it was abandoned. */
  #timer?: ReturnType<typeof setTimeout>;
  /** Kept until the field is emptied, so that typing another letter reads few conversations again. */
  readonly #cache = new Map<string, CachedText>();
  #freeCache = MAX_CACHED;
  readonly #names = new WeakMap<ThreadInfo, string>();
  /** Each conversation's date and title when the search began. */
  #stamps = new Map<string, string>();

  constructor(private readonly onChange: () => void) {}

  /** Titles come first, so that the matches which arrive later move no row. */
  filter(items: readonly ThreadInfo[]): readonly ThreadInfo[] {
    if (!this.#words.length) return items;
    const byTitle: ThreadInfo[] = [];
    const byText: ThreadInfo[] = [];
    for (const info of items) {
      if (!this.#notInTitle(info).length) byTitle.push(info);
      else if (this.#found.has(info.id)) byText.push(info);
    }
    return byTitle.concat(byText);
  }

  /** Abandons any search that is under way. */
  start(query: string, threads?: ThreadList): void {
    clearTimeout(this.#timer);
    this.#timer = this.progress = undefined;
    this.hasGaps = false;
    this.#words = normalise(query).match(/\S+/g) ?? [];
    if (!threads || !this.#words.length) {
      this.#found.clear();
      this.#cache.clear();
      this.#stamps.clear();
      this.#freeCache = MAX_CACHED;
    } else {
      if (query !== this.query) {
        const shown = threads.items.filter(({ id }) => this.#found.has(id)).slice(0, RECHECKED);
        this.#found = new Set(shown.filter((info) => this.#matchFromCache(info)).map(({ id }) => id));
      }
      this.#stamps = new Map(threads.items.map((info) => [info.id, stampOf(info)]));
      this.progress = 0;
      this.#timer = setTimeout(() => void this.#read(threads), DEBOUNCE_MS);
    }
    this.query = query;
    this.onChange();
  }

  /** Searches again if a conversation was added or changed since. */
  refresh(threads: ThreadList): void {
    if (this.#words.length && threads.items.some((info) => this.#stamps.get(info.id) !== stampOf(info)))
      this.start(this.query, threads);
  }

  #notInTitle(info: ThreadInfo): string[] {
    const name = this.#names.get(info) ?? normalise(info.title || info.preview || '');
    this.#names.set(info, name);
    return this.#words.filter((word) => !name.includes(word));
  }

  /** Whether a conversation matches, if that is known without reading it. */
  #matchFromCache(info: ThreadInfo): boolean | undefined {
    const words = this.#notInTitle(info);
    const { updatedAt, text, lacks } = this.#cache.get(info.id) ?? {};
    if (!words.length) return true;
    if (updatedAt !== info.updatedAt) return undefined;
    if (text !== undefined) return words.every((word) => text.includes(word));
    return lacks && words.some((word) => word.includes(lacks)) ? false : undefined;
  }

  /** Caches the text if there is room, and says whether the conversation matches. */
  #cacheAndMatch(info: ThreadInfo, text: string): boolean {
    const { id, updatedAt } = info;
    const lacks = this.#notInTitle(info).find((word) => !text.includes(word));
    this.#freeCache += this.#cache.get(id)?.text?.length ?? 0;
    const fits = text.length <= this.#freeCache;
    if (fits) this.#freeCache -= text.length;
    this.#cache.set(id, fits ? { updatedAt, text } : { updatedAt, lacks });
    return !lacks;
  }

  async #read(threads: ThreadList): Promise<void> {
    const timer = this.#timer;
    const { items } = threads;
    let reads = 0;
    const check = async (info: ThreadInfo): Promise<void> => {
      const { id } = info;
      // The one on show may have changed since it was saved.
      let isMatch = id === threads.currentId ? undefined : this.#matchFromCache(info);
      if (isMatch === undefined) {
        reads++;
        const transcript = await threads.export(id).catch(() => undefined);
        if (timer !== this.#timer) return;
        if (transcript) isMatch = this.#cacheAndMatch(info, normalise(textsIn(transcript).join('\n')));
        else this.hasGaps = true;
      }
      this.#found[isMatch && this.#notInTitle(info).length ? 'add' : 'delete'](id);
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
