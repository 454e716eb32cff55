// A browser reads an SVG image in one task. Several transparent images on top of each other take a task each.

const LAYER_LENGTH = 100_000;
const TOKEN =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([\w:-]+)(?![\w:-])[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/g;
/** What draws nothing where it stands, and may be needed by any layer. */
const DEFINITION = /^(defs|style|symbol|\w+Gradient|pattern|clipPath|mask|filter|marker)$/;
/** An effect on a group is not the sum of that effect on its parts. */
const GROUP_EFFECT = /filter|mask|[^-]opacity/;
/** What ties shapes to each other across layers. */
const TIES = /<!ENTITY|<animate|<set\b|@keyframes|blend-mode|:(nth|first|last)-/;
const NO_BACKGROUND = '<style>:root{background:none!important}</style>';

const namesIn = (svg: string, pattern: RegExp): string[] => Array.from(svg.matchAll(pattern), ([, name = '']) => name);

/** An SVG as documents that look the same when they are stacked. One that cannot be split is the only layer. */
export function layersOf(svg: string): string[] {
  if (TIES.test(svg)) return [svg];
  /** The root and the plain groups that are open. A layer can end only directly in them. */
  const groups: string[] = [];
  const layers: string[] = [];
  let [root, layer, definitions] = ['', '', ''];
  /** Where the text that no layer has yet begins, and how many other elements are open. */
  let [from, depth] = [0, 0];
  for (const { 0: tag, 1: closes, 2: name, index } of svg.matchAll(TOKEN)) {
    if (!name) continue;
    const end = index + tag.length;
    const opens = !closes && !tag.endsWith('/>');
    if (!root) {
      [root, from] = [svg.slice(0, end), end];
      continue;
    }
    if (depth) depth += closes ? -1 : Number(opens);
    else if (closes && name === 'g') groups.pop();
    else if (closes) break;
    else if (opens && name === 'g' && !GROUP_EFFECT.test(tag)) groups.push(tag);
    else depth = Number(opens);
    if (depth) continue;

    if (DEFINITION.test(name)) definitions += svg.slice(from, end);
    else layer += svg.slice(from, end);
    from = end;
    if (layer.length < LAYER_LENGTH) continue;
    layers.push(layer + '</g>'.repeat(groups.length));
    layer = groups.join('');
    if (layer.length > LAYER_LENGTH / 2) return [svg];
  }
  const defined = new Set(namesIn(definitions, /\sid\s*=\s*["']([^"'<]*)/g));
  const isDefined = namesIn(svg, /(?:href\s*=\s*|url\()["']?#([^"')<]*)/g).every((name) => defined.has(name));
  if (!layers.length || !isDefined || depth || GROUP_EFFECT.test(root) || definitions.length > LAYER_LENGTH)
    return [svg];
  return [...layers, layer].map((shapes, at) => `${root}${definitions}${at ? NO_BACKGROUND : ''}${shapes}</svg>`);
}
