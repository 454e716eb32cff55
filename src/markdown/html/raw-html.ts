import { sanitize } from '../../security/sanitize.js';
import { element, image, joinTexts, leaf, link, type Piece } from '../inline/pieces.js';
import type { RawHtml, TagToken } from '../syntax.js';

const INLINE_TAGS =
  'a abbr b cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strong sub sup u var';
const BLOCK_TAGS =
  'article aside blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre ' +
  'section summary table tbody td tfoot th thead tr ul';

/** No `style`, `class` or `id`: with them, a model could draw something that passes for the interface. */
const RULES = {
  ALLOWED_TAGS: `${INLINE_TAGS} ${BLOCK_TAGS} br`.split(' '),
  ALLOWED_ATTR: 'align alt colspan dir href lang open rowspan src start title'.split(' '),
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
};

const tagPattern = (names: string, end: string): RegExp => new RegExp(`^</?(${names.replaceAll(' ', '|')})${end}`, 'i');
const INLINE_TAG = tagPattern(INLINE_TAGS, '(?:\\s[^<>]*|/)?>');
const BLOCK_START = tagPattern(BLOCK_TAGS, '(?:[\\s/>]|$)');

function startsBlock(line: string): boolean {
  return BLOCK_START.test(line);
}

function readTag(src: string): TagToken | undefined {
  const [raw, name] = INLINE_TAG.exec(src) ?? [];
  return raw && name ? { type: 'tag', raw, name: name.toLowerCase() } : undefined;
}

/** Links and images from HTML are under the same policy as those from Markdown. */
function wrap(source: Element, at: number, children: Piece[]): Piece[] {
  const {
    src = '',
    href,
    alt = '',
    ...attributes
  } = Object.fromEntries([...source.attributes].map(({ name, value }) => [name, value]));
  if (source.localName === 'img') return [image(at, src, alt, attributes.title)];
  if (source.localName === 'a') return href === undefined ? children : link(at, href, attributes.title, children);
  return [element(at, source.localName, children, attributes)];
}

function wrapInTag(tag: string, at: number, children: Piece[]): Piece[] {
  const source = sanitize(tag, RULES).firstElementChild;
  return source ? wrap(source, at, children) : children;
}

function readBlock(markup: string, maxDepth: number): Piece[] {
  let count = 0;
  const read = (parent: Node, depth: number): Piece[] =>
    [...parent.childNodes].flatMap((node) => {
      const at = count++;
      if (node instanceof Element && depth < maxDepth) return wrap(node, at, read(node, depth + 1));
      return leaf(at, node.textContent ?? '');
    });
  return joinTexts(read(sanitize(markup, RULES), 0));
}

export default { startsBlock, readTag, wrapInTag, readBlock } satisfies RawHtml;
