// A browser draws an SVG in one go. Parts that refer to other parts multiply, so a kilobyte can hold a billion shapes.
import { trustedHtml } from './trusted-html.js';

/** In plain shapes, beside one for every ten characters of source. */
const MAX_COST = 100_000;
const SVG = 'image/svg+xml';
const COSTS: [RegExp, number][] = [
  [/^fe(Turb|Morph|Conv|\w+Light)/, 1000],
  [/^(fe|mask|pattern)/, 20],
];
/** An HTML parser takes the square of the depth. */
const MAX_DEPTH = 4000;
/** The tags that need no end tag are left out. */
const TAG = /<(\/?)(?!(?:p|li|t[dhr]|d[dt]|option|[bh]r|img|input|meta|link)\b)[a-z][^<>]*?(\/?)>/gi;
const REFERENCE = /(?:([\w-]{1,12})\s?[:=]\s*url\([\s"']*|href=\s*)#([^\s"')]+)/gi;

function isTooDeep(markup: string): boolean {
  let depth = 0;
  for (const [, closes, isEmpty] of markup.matchAll(TAG))
    if ((depth += closes ? -1 : isEmpty ? 0 : 1) > MAX_DEPTH) return true;
  return false;
}

/** The SVG in a `data:` address, or nothing. Its bytes are taken for characters, which keeps the markup. */
function svgIn(url: string): string {
  const [, type = '', data = ''] = /^\s*data:([^,]*svg[^,]*),(.*)/is.exec(url) ?? [];
  const text = data.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return (/base64/i.test(type) ? atob(text) : text).replace(/^[^<]+|\0/g, '');
}

function costOfMarkup(markup: string, type: DOMParserSupportedType): number {
  if (type === 'text/html' && isTooDeep(markup)) return Infinity;
  if (!/url\(|href|src/i.test(markup)) return 0;
  // Under their own names, styles and handlers would be reported as breaches of the page's policy.
  const renamed = markup.replace(/(?<=<\/?|\s)(style\b|on\w+=)/gi, 'x$1');
  const root = new DOMParser().parseFromString(trustedHtml(renamed), type);
  const rules = new Map<Element, string>();
  for (const rule of [...root.querySelectorAll('xstyle')].flatMap(({ textContent }) => textContent.split('}'))) {
    try {
      const [body = '', selector = ''] = rule.split('{').reverse();
      if (/url\(/i.test(body))
        for (const element of root.querySelectorAll(selector)) rules.set(element, (rules.get(element) ?? '') + body);
    } catch {
      // A browser skips that rule too.
    }
  }

  const costs = new Map<Element, number>();
  const costOf = (element: Element | null): number => {
    if (!element || costs.has(element)) return costs.get(element as Element) ?? 0;
    // A browser breaks a cycle of references.
    costs.set(element, 0);
    let cost = COSTS.find(([name]) => name.test(element.localName))?.[1] ?? 1;
    for (const child of element.children) cost += costOf(child);
    for (const { value } of element.attributes) cost += costOfMarkup(svgIn(value), SVG);
    const said = [...element.attributes].map(({ name, value }) => `${name}=${value}`).join(' ');
    for (const [, property = '', id = ''] of `${said} ${rules.get(element)}`.matchAll(REFERENCE)) {
      const target = element.localName === 'a' ? null : root.getElementById(id);
      // Paint is inherited by each shape inside, and a marker can stand at each point.
      const isPaint = /^(fill|stroke|marker)/.test(property) && !/Gradient/.test(target?.localName ?? '');
      const shapes = isPaint ? 1 + element.querySelectorAll('*').length : 1;
      cost += costOf(target) * (/^marker(-mid)?$/.test(property) ? element.outerHTML.length / 4 : shapes);
    }
    costs.set(element, cost);
    return cost;
  };
  return costOf(root.documentElement);
}

/** Whether drawing this SVG, this HTML with its SVG, or the image at this address would hold up the page. */
export function isTooCostly(source: string, kind: 'svg' | 'html' | 'url'): boolean {
  try {
    const cost = costOfMarkup(kind === 'url' ? svgIn(source) : source, kind === 'html' ? 'text/html' : SVG);
    return cost > MAX_COST + source.length / 10;
  } catch {
    // The references lead deeper than the stack goes, or the image is broken anyway.
    return true;
  }
}
