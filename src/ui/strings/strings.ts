import { fillIn, type Params } from '../../core/errors.js';
import { notifyChange, registryRevision } from '../../core/registry/changes.js';
import { prefetch } from '../../core/registry/loadable.js';
import { entriesOf, register } from '../../core/registry/registry.js';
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

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By language tag. Tables for one language add up, and English stands in for what they lack. */
    strings: Record<string, Table & Record<string, string>>;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** A table, and the language whose plural forms it has if that is not the page's. */
type Layer = [table: Table, language?: string];

/** The page's own tables, by the name of their language. */
const added = new Map<string, Table>();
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
    const form = typeof count === 'number' ? (plurals ??= new Intl.PluralRules(language)).select(count) : '';
    const text = table[(key + form.replace(/./, (first) => first.toUpperCase())) as StringKey] ?? table[key];
    if (typeof text !== 'string') return next(key, params);
    return fillIn(text, params, (value) =>
      (numbers ??= new Intl.NumberFormat(locale, { maximumSignificantDigits: 15 })).format(value),
    );
  };
  return Object.assign(translate, { locale });
}

/** The tables for a language, the one that wins last. Asking for them starts to load those that are missing. */
function layersFor(tag: Intl.Locale): Layer[] {
  const name = writtenLanguage(tag);
  const standIns = name.startsWith('zh-') ? ['en-Latn', 'zh-Hans'] : ['en-Latn'];
  const tables = entriesOf('strings').map(([lang, table]) => ({ name: nameOf(readTag(lang)), table }));
  return [...new Set([...standIns, name, name + tag.maximize().region])].flatMap((wanted) =>
    [...tables.filter(({ name }) => name === wanted).map(({ table }) => prefetch(table)), added.get(wanted)]
      .filter((table) => table !== undefined)
      .map((table): Layer => [table, standIns.includes(wanted) ? wanted : undefined]),
  );
}

function createTranslator(tag: Intl.Locale, layers: Layer[]): Translate {
  // For a tag that it does not know, `Intl` would take the browser's locale.
  const [locale = 'en'] = Intl.NumberFormat.supportedLocalesOf(`${tag}`);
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
  const tag = readTag(lang);
  const layers = layersFor(tag);
  const isSame =
    known?.layers.length === layers.length && layers.every(([table], at) => table === known.layers[at]?.[0]);
  const t = isSame ? known.t : createTranslator(tag, layers);
  translators.set(lang, { revision, layers, t });
  return t;
}

/** Adds a language for the whole page, or changes some strings of one. With a region, it is for that region alone. */
export function addLanguage(lang: string, strings: Partial<Strings>): void {
  const name = nameOf(new Intl.Locale(lang.trim().replaceAll('_', '-')));
  added.set(name, { ...added.get(name), ...strings });
  notifyChange();
}
