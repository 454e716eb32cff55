import { load } from '../../core/registry/loadable.js';
import { tablesFor } from './strings.js';

/** Loads the tables for each language that the page names. One that fails is left to the usual retries. */
export function loadPageStrings(): Promise<unknown> {
  const named =
    globalThis.document?.querySelectorAll('html[lang],[lang]:is(:not(:defined),:has(:not(:defined)))') ?? [];
  const languages = new Set([...named].map((element) => element.getAttribute('lang') ?? ''));
  return Promise.allSettled([...languages].flatMap(tablesFor).map(([table]) => load(table)));
}
