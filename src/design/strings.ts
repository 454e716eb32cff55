import { fillIn, type Params } from '../core/errors.js';
import { en, type Strings } from './locales/en.js';
import { zhHans } from './locales/zh-hans.js';

export type { Strings };
export type StringKey = keyof Strings;

/** Gives a string of the interface in one language. There is one per language, so it can be compared. */
export interface Translate {
  (key: StringKey, params?: Params): string;
  /** The tag of the language that it speaks, for `Intl`. */
  readonly locale: string;
}

function translator(locale: string, strings: Strings): Translate {
  const plurals = new Intl.PluralRules(locale);
  const translate = (key: StringKey, params?: Params): string => {
    const isOne = typeof params?.count === 'number' && plurals.select(params.count) === 'one';
    return fillIn((isOne && strings[`${key}One` as StringKey]) || strings[key], params);
  };
  return Object.assign(translate, { locale });
}

const english = translator('en', en);
const chinese = translator('zh-Hans', zhHans);

/** The closest table for a `lang` attribute; English when there is none. */
export function translatorFor(lang: string): Translate {
  return /^zh(?![a-z])/i.test(lang.trim()) ? chinese : english;
}
