import { asRecord, DEFAULT_LIMITS, isRecord, type Json, type JsonObject, parseIfJson } from '../../toolkit/core.js';

/** One hit of a search tool. The URL is as the tool gave it, and may not be safe to link to. */
export interface SearchResult {
  /** The number that the tool printed beside it, by which an answer cites it. */
  number?: number;
  title?: string;
  url?: string;
  summary?: string;
  site?: string;
  date?: string;
}

type Field = keyof SearchResult;

/** What tools call each field, the best name first, in the spelling of `plain`. */
const NAMES = Object.entries({
  number: '引用 编号 序号 citation reference ref refer number position rank index id',
  title: '标题 標題 title name headline',
  url: 'url 链接 网址 link href uri',
  summary: '摘要 描述 内容 summary snippet description content body text',
  site: '网站名称 网站 来源 sitename site source media displaylink',
  date: '发布时间 日期 date published publisheddate publishdate publishedat datepublished age pageage',
}).map(([field, names]) => [field as Field, names.split(' ')] as const);

/** The keys under which search APIs, and the envelopes around tool results, keep their list. */
const HOLDERS =
  /^((search|organic)?results?|organic|items|hits|sources|references|web(pages)?|value|data|output|(structured)?content|text)$/;
const MAX_ENVELOPES = 12;
/** Reading and numbering tens of thousands would hold the page for seconds. */
export const MAX_RESULTS = 1000;

/** `Label: value`, maybe in bold, after a bullet or a number. */
const LABELLED = /^(?:[-*•#]+ )?(?:\[(\d+)\]|(\d+)[.)、])?\s?\**([\p{L} _]{1,20})\**[:：](?:\*\*)?(.*)/su;
/** A line that holds only a result's number, such as `[2]` or `Result 2:`. */
const NUMBERED = /^(?:\[(\d+)\]|(?:result|source|结果|引用) ?\[?(\d+)\]?)[:：]?$/i;

const TERMINAL_COLOUR = /\p{Cc}\[[\d;]*m/gu;

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const fieldNamed = (name: string): Field | undefined => NAMES.find(([, names]) => names.includes(plain(name)))?.[0];

function readResult(record: JsonObject): SearchResult {
  const values = new Map(Object.entries(record).map(([key, value]) => [plain(key), value]));
  const fields = NAMES.flatMap(([field, names]) =>
    names
      .map((name) => values.get(name))
      .map((value) => (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''))
      .map((text) =>
        field === 'number' ? /^(?:ref_|[[【#])?(\d{1,6})[\]】.]?$/.exec(text.normalize('NFKC'))?.[1] : text,
      )
      .filter(Boolean)
      .slice(0, 1)
      .map((text) => [field, field === 'number' ? Number(text) : text]),
  );
  return Object.fromEntries(fields) as SearchResult;
}

/** A name alone could be any row of data. */
const isResult = ({ title, url, summary }: SearchResult): boolean => Boolean(url || (title && summary));

function readBlocks(text: string): JsonObject[] {
  const blocks: Partial<Record<Field, string>>[] = [];
  let opener: Field | undefined;
  let last: Field | undefined;
  let gap = '';
  for (const raw of text.split(/\r\n?|[\n\u2028\u2029]/)) {
    if (blocks.length > MAX_RESULTS) break;
    const line = raw.trim();
    if (/^[-=*_]*$/.test(line)) {
      gap = '\n';
      continue;
    }
    const [, bracketed, counted, label = '', value = ''] = NUMBERED.exec(line) ?? LABELLED.exec(line) ?? [];
    const number = bracketed ?? counted;
    const field = label ? fieldNamed(label) : number ? 'number' : undefined;
    let block = blocks.at(-1);
    const first = field && number ? 'number' : field;
    opener ??= first;
    // A label that comes twice in one block, and not where blocks begin, is part of the summary.
    if (first && (!block || ((first === 'number' || first in block) && (first === opener || gap)))) {
      blocks.push((block = {}));
    }
    if (block && field && !(field in block)) {
      if (number) block.number = number;
      block[(last = field)] ??= value.trim();
    } else if (block && last && (last === 'summary' || !block[last]) && !/^(网站图标|favicon)/i.test(label)) {
      block[last] += `\n${gap}${line}`;
    }
    gap = '';
  }
  return blocks;
}

function read(output: Json | undefined, envelopes: number): SearchResult[] | undefined {
  if (envelopes > MAX_ENVELOPES) return undefined;
  const inside = (value: Json | undefined): SearchResult[] | undefined => read(value, envelopes + 1);
  if (typeof output === 'string') {
    const text = output
      .replace(TERMINAL_COLOUR, '')
      .trim()
      .replace(/^```\w*|```$/g, '');
    const parsed = parseIfJson(text, DEFAULT_LIMITS.jsonDepth);
    if (parsed !== text) return inside(parsed);
    const blocks = readBlocks(text);
    return blocks.length ? inside(blocks) : undefined;
  }
  if (Array.isArray(output)) {
    const results: SearchResult[] = [];
    for (const item of output) {
      const result = readResult(asRecord(item));
      results.push(...(isResult(result) ? [result] : (inside(item) ?? [])));
      if (results.length >= MAX_RESULTS) return results.slice(0, MAX_RESULTS);
    }
    return results.length || !output.length ? results : undefined;
  }
  if (!isRecord(output)) return undefined;
  const lists = Object.keys(output).map((key) => (HOLDERS.test(plain(key)) ? inside(output[key]) : undefined));
  const single = readResult(output);
  const found = lists.find((list) => list?.length) ?? (single.title && single.url ? [single] : undefined);
  // An empty list beside an error is no finding.
  return found ?? (output.error || output.isError ? undefined : lists.find(Boolean));
}

/**
 * The hits in a search tool's output: JSON, JSON inside a string, or blocks of labelled lines.
 * Gives an empty list for a search that found nothing, and nothing for output of any other form.
 */
export function readSearchResults(output: Json | undefined): SearchResult[] | undefined {
  return read(output, 0);
}
