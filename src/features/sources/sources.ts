import { type Part, withoutUndefined } from '../../toolkit/core.js';
import { readSearchResults } from './search-results.js';

/** Something that an answer draws on. The URL is as it was given, and may not be safe to link to. */
export interface Source {
  id?: string;
  url?: string;
  title?: string;
  snippet?: string;
  /** The number that a search tool printed beside it. */
  number?: number;
}

export interface AnswerSources {
  /** Each source once, in order of arrival. */
  list: Source[];
  /** What each number means, where only one source can be meant. */
  cited: Map<number, Source>;
}

const TRACKING = /^(utm_.*|gclid|fbclid|msclkid|srsltid|spm|mc_[ce]id)$/i;
const results = new WeakMap<Part, Source[]>();
/** A list is made anew for each source that arrives, and parsing addresses is most of that work. */
const addresses = new WeakMap<Source, ReturnType<typeof addressOf>>();

/** A source's page, without tracking parameters and the like, and its section. */
function addressOf({ url, title, id }: Source): [page: string, section: string] {
  const base = 'https://relative.invalid';
  if (!url?.trim() || !URL.canParse(url, base)) return [url?.trim() || title || id || '', ''];
  const { protocol, host, pathname, searchParams, hash } = new URL(url, base);
  const query = [...searchParams].filter(([name]) => !TRACKING.test(name)).sort();
  const path = pathname.replace(/\/$/, '').replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase());
  const route = /^#[/!]./.test(hash) && hash;
  return [JSON.stringify([protocol.replace('https', 'http'), host.replace(/^www\./, ''), path, query, route]), hash];
}

/** Maps each source to one merged object that it shares with its duplicates. */
function unify(sources: readonly Source[]): Map<Source, Source> {
  const known = new Map<string, Source>();
  const unified = new Map<Source, Source>();
  for (const source of sources) {
    const address = addresses.get(source) ?? addressOf(source);
    addresses.set(source, address);
    const [page, section] = address;
    const first = known.get(page);
    // Sections of one page are sources of their own where each has its own title.
    const isApart = section && first?.title && source.title && first.title !== source.title && first.url?.includes('#');
    const key = isApart && addressOf(first)[1] !== section ? page + section : page;
    const one = known.get(key) ?? {};
    known.set(key, Object.assign(one, { ...source, ...withoutUndefined(one) }));
    unified.set(source, one);
  }
  return unified;
}

export const withoutDuplicates = (sources: readonly Source[]): Source[] => [...new Set(unify(sources).values())];

/** The sources in a source part or in the result of a search. */
export function sourcesIn(part: Part): Source[] {
  if (part.type !== 'tool') return part.type === 'source' ? [part] : [];
  if (!results.has(part)) {
    const found = readSearchResults(part.output) ?? [];
    results.set(
      part,
      found.map(({ url, title, summary, number }) => ({ url, title, snippet: summary, number })),
    );
  }
  return results.get(part) ?? [];
}

/** Numbers the sources of one answer, given its source parts and finished searches. */
export function numberSources(parts: readonly Part[]): AnswerSources {
  const all = parts.flatMap(sourcesIn);
  const unified = unify(all);
  const list = [...new Set(unified.values())];
  const meanings = new Map<number, Set<Source>>();
  const mean = (number: number, source: Source): void => {
    meanings.set(number, (meanings.get(number) ?? new Set<Source>()).add(unified.get(source) ?? source));
  };
  for (const source of all) if (source.number !== undefined) mean(source.number, source);
  if (!meanings.size) {
    const searches = parts.filter(({ type }) => type === 'tool').map(sourcesIn);
    const lists = [...searches, parts.filter((part) => part.type === 'source')].filter(({ length }) => length);
    // A model may count within one list or across them all, so a position holds only where those agree.
    for (const counted of lists.length > 1 ? [...lists, all, list] : lists) {
      counted.forEach((source, index) => mean(index + 1, source));
    }
  }
  const cited = new Map<number, Source>();
  for (const [number, [source, other]] of meanings) if (source && !other) cited.set(number, source);
  return { list, cited };
}
