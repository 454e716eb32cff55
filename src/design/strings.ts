import { fillIn, type Params } from '../core/errors.js';
import { createExtraRegistry } from '../core/extras.js';
import { readTag, writtenLanguage } from './language-tags.js';
import { en, type StringKey, type Strings } from './locales/en.js';
import { zhHans } from './locales/zh-hans.js';

export type { StringKey, Strings };

/** Gives a string of the interface. It is the same function until a string changes, so it can be compared. */
export interface Translate {
  (key: StringKey, params?: Params): string;
  /** The page's own locale, for `Intl`, even where its language has no table. */
  readonly locale: string;
}

type Table = Partial<Strings>;

const { extras: shipped, useExtra } = createExtraRegistry<Record<string, Table>>();
/** The page's own tables, by written language and, where they are for one, region. */
const added = new Map<string, Table>();
const translators = new Map<string, Translate>();
/** For each language whose table failed to load, the way to try again at its next use. */
const retries = new Map<string, () => unknown>();

/** Each is called when a string may have changed. */
export const languageWatchers = new Set<() => void>();

function tablesChanged(): void {
  translators.clear();
  languageWatchers.forEach((watcher) => watcher());
}

/** Puts a table in front of a translator. `language` is the table's own, which decides its plural forms. */
export function withStrings(next: Translate, table: Table, language = next.locale): Translate {
  const { locale } = next;
  let plurals: Intl.PluralRules | undefined;
  let numbers: Intl.NumberFormat | undefined;
  const translate = (key: StringKey, params: Params = {}): string => {
    const { count } = params;
    const form = typeof count === 'number' ? (plurals ??= new Intl.PluralRules(language)).select(count) : '';
    const text = table[(key + form.replace(/./, (first) => first.toUpperCase())) as StringKey] ?? table[key];
    if (typeof text !== 'string') return next(key, params);
    return fillIn(text, params, (value) =>
      (numbers ??= new Intl.NumberFormat(locale, { maximumSignificantDigits: 15 })).format(value),
    );
  };
  return Object.assign(translate, { locale });
}

function createTranslator(lang: string): Translate {
  const tag = readTag(lang);
  // For a tag that it does not know, `Intl` would take the browser's locale.
  const [locale = 'en'] = Intl.NumberFormat.supportedLocalesOf(`${tag}`);
  const name = writtenLanguage(tag);
  const extra = shipped[name];
  // While it is missing, the built-in language goes on showing.
  const load = (): unknown => extra?.load().then(tablesChanged, () => retries.set(lang, load));
  if (!extra?.value) load();
  const builtIn = name.startsWith('zh-') ? 'zh-Hans' : 'en-Latn';
  const layers: [Table | undefined, string?][] = [
    [builtIn === 'zh-Hans' ? zhHans : en, builtIn],
    [added.get(builtIn), builtIn],
    [extra?.value],
    [added.get(name)],
    [added.get(name + tag.maximize().region)],
  ];
  return layers.reduce<Translate>(
    (next, [table, language]) => (table ? withStrings(next, table, language) : next),
    Object.assign((key: StringKey) => key, { locale }),
  );
}

/** The strings for a `lang` attribute. What its language lacks, or has yet to load, is in the nearest built-in one. */
export function translatorFor(lang: string): Translate {
  retries.get(lang)?.();
  retries.delete(lang);
  const t = translators.get(lang) ?? createTranslator(lang);
  translators.set(lang, t);
  return t;
}

/** Adds a language for the whole page, or changes some strings of one. With a region, it is for that region alone. */
export function addLanguage(lang: string, strings: Partial<Strings>): void {
  const tag = new Intl.Locale(lang.trim().replaceAll('_', '-'));
  const name = writtenLanguage(tag) + (tag.region ?? '');
  added.set(name, { ...added.get(name), ...strings });
  tablesChanged();
}

/** Offers tables that load on first need, by language tag. */
export function useLanguages(loaders: Record<string, () => Promise<{ strings: Table }>>): void {
  for (const [lang, load] of Object.entries(loaders))
    useExtra(writtenLanguage(readTag(lang)), async () => (await load()).strings);
  tablesChanged();
}
