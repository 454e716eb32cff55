// What each element of a drawing refers to. Where a browser might read a reference in several ways, all of them count.
import { percentDecoded } from '../core/files/data-urls.js';
import { addToList } from '../core/util/maps.js';
import { svgIn } from './svg-source.js';
import { trustedHtml } from './trusted-html.js';

/** A property, or `href`, and the element that it names or the source of the SVG image that it holds. */
export type Reference = [property: string, target: Element | string];

/** An attribute or a CSS declaration, with the elements that it applies to. */
type Declaration = [property: string, value: string, elements: () => Element[]];

/** Adds to the cost, counted in plain shapes. It throws once the total is over the limit. */
export type Charge = (shapes: number) => void;

/** Work that pauses often, so that whoever runs it can spread it over tasks. */
export type Steps<Result> = Generator<void, Result>;

/** Matches may overlap, so that one in a comment hides no other. */
const URL_TOKEN = /url\((?=\s*(?:"([^"]*)|'([^']*)|([^)]*)))/gi;
const REFERRING = /^(-webkit-)?(fill|stroke|marker|mask|clip-path|filter)/;
/** Values that are put together from others. */
const SUBSTITUTION = /(var|attr|--[\w-]{0,99})\(/i;

/** An escaped character is never syntax, so escaped quotes and brackets are percent-encoded. */
const unescaped = (css: string): string =>
  css.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, code?: string, character: string = '') =>
    (code ? String.fromCharCode(parseInt(code, 16)) : character).replace(
      /["'()]/,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    ),
  );

/** Names that differ only in white space, punctuation or letters outside ASCII get one key. */
const keyOf = (name: string): string => name.replace(/%2[2789]|[^\w-]/g, '');

/** Styles and handlers would be reported as violations of the page's policy, so their names get a dot before parsing. */
export const parseDrawing = (markup: string, type: DOMParserSupportedType): Document =>
  new DOMParser().parseFromString(trustedHtml(markup.replace(/style|\bon(?=\w+\s*=)/gi, '$&·')), type);

function* declarationsIn(root: Document, charge: Charge): Steps<Declaration[]> {
  const all = [...root.querySelectorAll('*')];
  const found: Declaration[] = [];
  const sheet = new CSSStyleSheet();
  const matching = (selector: string): Element[] => {
    charge(all.length / 50);
    try {
      return [...root.querySelectorAll(`${selector},${selector.replace(/:(hover|active|focus[\w-]*)/g, ':is(*)')}`)];
    } catch {
      return all;
    }
  };
  const readRules = (rules: Iterable<CSSRule>, owners?: () => Element[]): void => {
    for (const rule of rules) {
      const { style, cssRules = [], selectorText = '', cssText } = rule as Partial<CSSStyleRule> & CSSRule;
      const elements = owners ?? (() => matching(selectorText));
      // A shorthand with a variable in it has a value under its own name only.
      if (style)
        for (const name of new Set([...style, 'marker', 'mask']))
          found.push([name, style.getPropertyValue(name), elements]);
      else found.push(['--', cssText, elements]);
      // A rule inside another, or in a scope, may apply to anything.
      readRules(cssRules, style || cssText.startsWith('@scope') ? () => all : owners);
    }
  };
  const read = (css: string, owners?: () => Element[]): void => {
    if (!/[(\\]/.test(css)) return;
    // A sheet in an address is not read, so it cannot be counted.
    if (/@import[^;]{0,99}data:/i.test(unescaped(css).replace(/\s/g, ''))) charge(Infinity);
    sheet.replaceSync(css.replace(/@import\b/gi, '@ignored'));
    readRules(sheet.cssRules, owners);
  };

  for (const element of all) {
    yield;
    const { localName, attributes, childNodes, parentElement } = element;
    if (localName.startsWith('style'))
      read([...childNodes].map((node) => (node instanceof Text ? node.data : '')).join(''));
    const animated = /^(set|animate)$/.test(localName) && element.getAttribute('attributeName')?.replace(/.*:/, '');
    const owners = (): Element[] =>
      !animated ? [element] : element.matches('[*|href]') ? all : [parentElement ?? element];
    for (const { localName: name, value } of attributes) {
      if (name.startsWith('style')) read(`a{${value.replace(/[{}]/g, '·')}}`, owners);
      else if (!animated) found.push([name, value, owners]);
      else if (name !== 'href') for (const step of value.split(';')) found.push([animated, step, owners]);
    }
  }
  return found;
}

/** The references of each element that has any. */
export function* referencesIn(root: Document, charge: Charge): Steps<Map<Element, Reference[]>> {
  const named = new Map<string, Element[]>();
  for (const element of root.querySelectorAll('[id]')) {
    const id = element.getAttribute('id') ?? '';
    if (root.getElementById(id) === element)
      for (const key of new Set([id, percentDecoded(id)].map(keyOf))) addToList(named, key, element);
  }
  const targetsOf = (address: string): Reference[1][] => {
    charge(address.length / 200);
    const image = svgIn(address.replaceAll('·', ''));
    if (image || !address.includes('#')) return image ? [image] : [];
    const name = address.slice(address.indexOf('#') + 1).replace(/\s/g, '');
    const targets = named.get(keyOf(percentDecoded(name))) ?? [];
    charge(targets.length / 10);
    return targets;
  };
  const targetsIn = (css: string): Reference[1][] => {
    const targets = [];
    for (const [, ...address] of unescaped(css).matchAll(URL_TOKEN)) targets.push(...targetsOf(address.join('')));
    return targets;
  };

  const declarations = yield* declarationsIn(root, charge);
  const references = new Map<Element, Reference[]>();
  // A variable may stand for any part that any variable names.
  const variables = new Set<Element>();
  for (const target of declarations.flatMap(([name, value]) => (name.startsWith('--') ? targetsIn(value) : []))) {
    if (typeof target === 'string') addToList(references, root.documentElement, ['--', target]);
    else variables.add(target);
  }
  for (const [name, value, owners] of declarations) {
    yield;
    if (name.startsWith('--')) continue;
    const isSubstituted = REFERRING.test(name) && SUBSTITUTION.test(unescaped(value));
    const isAddress = /^(xlink:)?(href|src|poster|background)$/.test(name);
    const targets = [...(isAddress ? targetsOf(value) : targetsIn(value)), ...(isSubstituted ? variables : [])];
    for (const element of targets.length ? owners() : []) {
      charge(targets.length / 10);
      // A link draws nothing of what it leads to.
      if (!isAddress || !element.matches('a, area'))
        for (const target of targets) addToList(references, element, [name, target]);
    }
  }
  return references;
}
