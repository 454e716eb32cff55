import { notifyChange } from '../../core/registry/changes.js';
import type { Strings } from './string-types.js';

/** The page's own tables, by language tag. They win over those of any feature. */
export const addedLanguages = new Map<string, Partial<Strings>>();

/** Adds a language for the whole page, or changes some strings of one. With a region, it is for that region alone. */
export function addLanguage(lang: string, strings: Partial<Strings>): void {
  const tag = `${new Intl.Locale(lang.trim().replaceAll('_', '-'))}`;
  const table = { ...addedLanguages.get(tag), ...strings };
  // Two tags can name one language, and then the one that was added to last must come last.
  addedLanguages.delete(tag);
  addedLanguages.set(tag, table);
  notifyChange();
}
