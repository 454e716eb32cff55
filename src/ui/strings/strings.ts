import { fillIn, type Params } from '../../core/util/fill-in.js';
import { registryRevision } from '../../core/registry/changes.js';
import { type Loadable, prefetch } from '../../core/registry/loadable.js';
import { entriesOf } from '../../core/registry/registry.js';
import { addedLanguages } from './add-language.js';
import { readTag, writtenLanguage } from './language-tags.js';
import type { StringKey, Strings } from './string-types.js';

export type { StringKey, Strings };

/** Gives a string of the interface. It is the same function until a string changes, so it can be compared. */
export interface Translate {
  (key: StringKey, params?: Params): string;
  /** The page's own locale, for `Intl`, even where its language has no table. */
  readonly locale: string;
}

type Table = Partial<Strings>;

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By language tag. Tables for one language add up, and English stands in for what they lack. */
    strings: Record<string, Table & Record<string, string>>;
  }
}

/** A table, and the language whose plural forms it has if that is not the page's. */
type Layer<T = Table> = [table: T, language?: string];

const translators = new Map<string, { revision: number; layers: Layer[]; t: Translate }>();

/** What a table is filed under: its written language and, if it is for one region alone, that region. */
const nameOf = (tag: Intl.Locale): string => writtenLanguage(tag) + (tag.region ?? '');

/** Puts a table in front of a translator. `language` is the table's own, which decides its plural forms. */
export function withStrings(next: Translate, table: Table, language = next.locale): Translate {
  const { locale } = next;
  let plurals: Intl.PluralRules | undefined;
  let numbers: Intl.NumberFormat | undefined;
  const translate = (key: StringKey, params: Params = {}): string => {
    const { count } = params;
    const form = typeof count === 'number' && (plurals ??= new Intl.PluralRules(language)).select(count);
    const text =
      table[(form ? key + form.replace(/./, (first) => first.toUpperCase()) : key) as StringKey] ?? table[key];
    if (typeof text !== 'string') return next(key, params);
    return fillIn(text, params, (value) =>
      (numbers ??= new Intl.NumberFormat(locale, { maximumSignificantDigits: 15 })).format(value),
    );
  };
  return Object.assign(translate, { locale });
}

/** The tables for a language, the one that wins last. Some may have yet to load. */
export function tablesFor(lang: string): Layer<Loadable<Table>>[] {
  const tag = readTag(lang);
  const name = writtenLanguage(tag);
  const standIns = name.startsWith('zh-') ? ['en-Latn', 'zh-Hans'] : ['en-Latn'];
  const tables = [...entriesOf('strings'), ...addedLanguages].map(
    ([lang, table]) => [nameOf(readTag(lang)), table] as const,
  );
  return [...new Set([...standIns, name, name + tag.maximize().region])].flatMap((wanted) =>
    tables
      .filter(([name]) => name === wanted)
      .map(([, table]): Layer<Loadable<Table>> => [table, standIns.includes(wanted) ? wanted : undefined]),
  );
}

function createTranslator(tag: Intl.Locale, layers: Layer[]): Translate {
  // For a tag that it does not know, `Intl` would take the browser's locale. Its first check is slow, and English needs none.
  const [locale = 'en'] = `${tag}` === 'en' ? [] : Intl.NumberFormat.supportedLocalesOf(`${tag}`);
  return layers.reduce<Translate>(
    (next, [table, language]) => withStrings(next, table, language),
    Object.assign((key: StringKey) => key, { locale }),
  );
}

/** The strings for a `lang` attribute. What its language lacks, or has yet to load, is in Chinese or English. */
export function translatorFor(lang: string): Translate {
  const revision = registryRevision();
  const known = translators.get(lang);
  if (known?.revision === revision) return known.t;
  const layers = tablesFor(lang)
    .map(([table, language]) => [prefetch(table), language])
    .filter(([table]) => table) as Layer[];
  const isSame =
    known?.layers.length === layers.length && layers.every(([table], at) => table === known.layers[at]?.[0]);
  const t = isSame ? known.t : createTranslator(readTag(lang), layers);
  translators.set(lang, { revision, layers, t });
  return t;
}
