// A language in which every string of the table can be told from any other text.
import { addLanguage } from '../../src/ui/strings/add-language.js';
import { en } from './string-tables.js';

/** Its numbers are Thai digits, so that one written by hand stands out too. */
export const PSEUDO = 'th-u-nu-thai';

/** Each string is its key and its parameters, in brackets. */
addLanguage(
  PSEUDO,
  Object.fromEntries(
    Object.entries(en).map(([key, text]) => [key, `⟦${[key, ...(text.match(/\{\w+\}/g) ?? [])].join(' ')}⟧`]),
  ),
);

const ATTRIBUTES = [
  'aria-label',
  'aria-description',
  'aria-valuetext',
  'aria-roledescription',
  'title',
  'placeholder',
  'alt',
];

/** Every text and label under a node, seen or not, each with the element that has it. */
export function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE)
    return [{ text: node.data, element: node.parentElement ?? node.parentNode.host }];
  if (node.nodeType !== Node.ELEMENT_NODE || node.localName === 'style') return [];
  const labels = ATTRIBUTES.map((name) => ({ text: node.getAttribute(name) ?? '', element: node, name }));
  return [...labels, ...[...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].flatMap(wordsIn)];
}

export const keysIn = (root) => wordsIn(root).flatMap(({ text }) => text.match(/(?<=⟦)\w+/g) ?? []);

/**
 * What shows without coming from the table: any Latin letter, and any ASCII digit. Tests write their own content in
 * Cyrillic, and name with `isData` what else is not the library's to translate.
 */
export function bypasses(root, isData = (_text, _element) => false) {
  const found = wordsIn(root).flatMap(({ text, element, name = 'text' }) => {
    const rest = text.replace(/⟦\w+/g, '').trim();
    return /[a-z\d]/i.test(rest) && !isData(rest, element) ? [`${name} of <${element.localName}>: ${text.trim()}`] : [];
  });
  return [...new Set(found)];
}
