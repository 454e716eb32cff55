import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import type { Branch, Transcript } from '../../core/transcript.js';

const DEBOUNCE_MS = 200;
/** Conversations that are read at once, and the time for which reading may go on before the page gets a turn. */
const BATCH = 8;
const SLICE_MS = 40;

/** Without case, accents or the difference between full and half width. */
const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();

function textsIn({ messages, branches = [] }: Transcript | Branch): string[] {
  const own = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? part.text : part.type === 'file' ? (part.name ?? []) : [])),
  );
  return own.concat(branches.flatMap(textsIn));
}

/** Finds the conversations that have every word of a query: by title at once, and by their messages as those are read. */
export class ThreadSearch {
  query = '';
  isBusy = false;
  hasGaps = false;
  #words: string[] = [];
  #found = new Set<string>();
  #timer?: ReturnType<typeof setTimeout>;
  /** Kept until the field is emptied, so that a further letter reads nothing again. */
  readonly #texts = new Map<string, { updatedAt: number; text: string }>();

  constructor(private readonly onChange: () => void) {}

  /** The first matches, in the order given. */
  filter(items: readonly ThreadInfo[], count: number): ThreadInfo[] {
    const matches: ThreadInfo[] = [];
    for (const info of items) {
      if (this.#found.has(info.id) || this.#matches(info)) matches.push(info);
      if (matches.length === count) break;
    }
    return matches;
  }

  /** Abandons any search that is under way. */
  start(query: string, threads?: ThreadList): void {
    clearTimeout(this.#timer);
    this.query = query;
    this.#words = fold(query).match(/\S+/g) ?? [];
    this.#found = new Set();
    this.hasGaps = false;
    this.isBusy = this.#words.length > 0;
    if (this.isBusy && threads) this.#timer = setTimeout(() => void this.#read(threads), DEBOUNCE_MS);
    else this.#texts.clear();
    this.onChange();
  }

  #matches({ title, preview }: ThreadInfo, text = ''): boolean {
    const name = fold(title || preview || '');
    return this.#words.every((word) => name.includes(word) || text.includes(word));
  }

  async #read(threads: ThreadList): Promise<void> {
    const found = this.#found;
    const { items } = threads;
    const check = async (info: ThreadInfo): Promise<void> => {
      const { id, updatedAt } = info;
      if (this.#matches(info)) return;
      let known = this.#texts.get(id);
      if (known?.updatedAt !== updatedAt || id === threads.currentId) {
        const transcript = await threads.export(id).catch(() => undefined);
        if (found !== this.#found) return;
        if (!transcript) return void (this.hasGaps = true);
        this.#texts.set(id, (known = { updatedAt, text: fold(textsIn(transcript).join('\n')) }));
      }
      if (this.#matches(info, known.text)) found.add(id);
    };
    for (let at = 0, since = Date.now(), shown = 0; at < items.length && found === this.#found; at += BATCH) {
      await Promise.all(items.slice(at, at + BATCH).map(check));
      if (Date.now() - since < SLICE_MS) continue;
      if (shown !== (shown = found.size)) this.onChange();
      await new Promise((resolve) => setTimeout(resolve));
      since = Date.now();
    }
    if (found !== this.#found) return;
    this.isBusy = false;
    this.onChange();
  }
}
