import MiniSearch from 'minisearch';
import type { Manual } from './manual.js';

const MAX_RESULTS = 3;
/** A section that scores far below the best only shares a word with the query. */
const MIN_SHARE_OF_BEST = 0.4;
const SUMMARY_LENGTH = 220;
const FILLER = new Set(
  'a about an and are can do does find for how i in is it kept me of on out search the to what with'.split(' '),
);

export interface SearchResult {
  title: string;
  url: string;
  summary: string;
}

/** The first sentences of a section's prose, without Markdown. */
function summarise(body: string): string {
  const rowNames = [...body.matchAll(/^\| (.+?) +\|/gm)].slice(2).map(([, name]) => name);
  const prose =
    body.replace(/```[^]*?```|^[|!].*$/gm, '').trim() || (rowNames.length ? `Covers ${rowNames.join(', ')}.` : '');
  const plain = prose
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|`|^- /gm, '')
    .replace(/\s+/g, ' ');
  const sentences = /^.{60,}?\.(?= )/.exec(plain)?.[0] ?? plain.trim();
  return sentences.length <= SUMMARY_LENGTH ? sentences : `${plain.slice(0, SUMMARY_LENGTH).replace(/\s\S*$/, '')}…`;
}

/** The project's manual, searchable by section. */
export class DocsIndex {
  readonly #index = new MiniSearch<SearchResult & { body: string }>({
    idField: 'url',
    fields: ['title', 'body'],
    storeFields: ['title', 'url', 'summary'],
    processTerm: (term) => (FILLER.has(term.toLowerCase()) ? null : term.toLowerCase()),
    searchOptions: { boost: { title: 3 }, prefix: true, fuzzy: (term) => term.length > 5 && 0.15 },
  });

  constructor(manual: Manual) {
    for (const [path, sections] of manual) {
      const page = sections[0]?.heading;
      for (const { id, heading, text } of sections) {
        const url = `/${path}#${id}`;
        const title = heading === page ? heading : `${page}: ${heading}`;
        const body = text.replace(/.*/, '');
        const summary = summarise(body);
        if (summary && !this.#index.has(url)) this.#index.add({ title, url, body, summary });
      }
    }
  }

  search(query: string): SearchResult[] {
    const ranked = this.#index.search(query).slice(0, MAX_RESULTS);
    const least = (ranked[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
    const hits = ranked.filter(({ score }) => score >= least) as unknown as SearchResult[];
    return hits.map(({ title, url, summary }) => ({ title, url, summary }));
  }
}
