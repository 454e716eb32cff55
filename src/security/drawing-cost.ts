// A browser draws an SVG in one go. Parts that refer to other parts multiply, so a kilobyte can hold a billion shapes.
import { CHARACTERS_PER_SHAPE, IMAGE_COST, MAX_COST } from './drawing-limits.js';
import { type Charge, parseDrawing, type Reference, referencesIn, type Steps } from './svg-references.js';

/** The time that an HTML parser takes grows with the square of the depth. */
const MAX_DEPTH = 4000;
/** The tags that need no end tag are left out. */
const TAG = /<(\/?)(?!(?:p|li|t[dhr]|d[dt]|option|[bh]r|img|input|meta|link)\b)[a-z][^<>]*?(\/?)>/gi;
const INHERITED = /^(fill|stroke|marker)/;
const SHAPE = /^(path|rect|circle|ellipse|line|poly|text|tspan)/;

export function isTooDeep(html: string): boolean {
  let depth = 0;
  for (const [, closes, isEmpty] of html.matchAll(TAG))
    if ((depth += closes ? -1 : isEmpty ? 0 : 1) > MAX_DEPTH) return true;
  return false;
}

function finish<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

function* measure(markup: string, type: DOMParserSupportedType, charge: Charge): Steps<void> {
  const root = parseDrawing(markup, type);
  yield;
  // What is not read here cannot be counted: a style sheet in an address, or entities that the parser gave up on.
  const isUnread = /<\?xml-stylesheet[^?]{0,999}(data:|xsl|&)/i.test(markup);
  if (isUnread || (markup.includes('<!ENTITY') && root.querySelector('parsererror'))) charge(Infinity);
  const references = yield* referencesIn(root, charge);
  const images = new Map<string, number>();
  const followed = new Set<Element>();

  const costOfImage = (source: string): number => {
    let cost = 0;
    charge(IMAGE_COST);
    finish(
      measure(source, 'image/svg+xml', (shapes) => {
        cost += shapes;
        charge(shapes);
      }),
    );
    return cost;
  };
  const paintOf = (element: Element | null): Reference[] => {
    const paint: Reference[] = [];
    for (let at = element; at; at = at.parentElement) {
      charge(0.01);
      paint.push(...(references.get(at) ?? []).filter(([property]) => INHERITED.test(property)));
    }
    return paint;
  };
  // Nothing is remembered between visits: where references form a cycle, the cost of a part depends on the path to it.
  const visit = (element: Element, times: number, inherited: Reference[]): void => {
    const own = references.get(element) ?? [];
    const paint = own.length ? [...inherited, ...own.filter(([property]) => INHERITED.test(property))] : inherited;
    const drawn = own.filter(([property]) => !INHERITED.test(property));
    charge(times + (paint.length + own.length) / 10);
    for (let child = element.firstElementChild; child; child = child.nextElementSibling) visit(child, times, paint);
    for (const [property, target] of SHAPE.test(element.localName) ? [...drawn, ...paint] : drawn) {
      if (typeof target === 'string') {
        // An image is read once, and a shape that shows it draws all of it again.
        if (!images.has(target)) images.set(target, costOfImage(target));
        else if (property === 'href') charge((images.get(target) ?? 0) * times);
      } else if (!followed.has(target) && !target.localName.endsWith('Gradient')) {
        // A marker can stand at each point.
        const points = /^marker(-mid)?$/.test(property) ? element.outerHTML.length / 4 : 1;
        followed.add(target);
        visit(
          target,
          times * points,
          element.localName === 'use' && property === 'href' ? paint : paintOf(target.parentElement),
        );
        followed.delete(target);
      }
    }
  };
  visit(root.documentElement, 1, []);
}

/** The shapes in an SVG, or in HTML with its SVG, once references are followed. Past the limit it is `Infinity`. */
export function* costInSteps(markup: string, type: 'image/svg+xml' | 'text/html' = 'image/svg+xml'): Steps<number> {
  let cost = IMAGE_COST;
  try {
    yield* measure(markup, type, (shapes) => {
      if ((cost += shapes) > MAX_COST + markup.length / CHARACTERS_PER_SHAPE) throw new RangeError();
    });
    return cost;
  } catch {
    // So it is too when references lead deeper than the stack goes.
    return Infinity;
  }
}

/** The same at once. */
export const drawingCost = (...drawing: Parameters<typeof costInSteps>): number => finish(costInSteps(...drawing));
