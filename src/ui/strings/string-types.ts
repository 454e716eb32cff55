import type { contentEn } from './locales/content-en.js';
import type { en } from './locales/en.js';

/** Each English table, under any name. A feature declares its own here, and its keys then become a `StringKey`. */
export interface StringTables {
  core: typeof en;
  content: typeof contentEn;
}

type KeyOf<Table> = Table extends unknown ? Exclude<keyof Table, `${string}One`> : never;

/** The key of a string of the interface. */
export type StringKey = KeyOf<StringTables[keyof StringTables]>;

/** An English table in another language. A string with a `{count}` may have a form for each plural category. */
export type Translation<Table> = Record<KeyOf<Table>, string> &
  Partial<Record<`${KeyOf<Table> & string}${'Zero' | 'One' | 'Two' | 'Few' | 'Many'}`, string>>;

/** A whole table. */
export type Strings = Translation<StringTables[keyof StringTables]>;
