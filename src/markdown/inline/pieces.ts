import { isSafeLink } from '../../security/url-policy.js';

/** Tags of pieces that are drawn by a function of their own. */
export type WidgetTag = '#image' | '#math' | '#footnote' | '#citation' | '#limit';

/** A description of one DOM node. */
export interface Piece {
  /** Where it starts in the source. A piece at the same place in the next draw is the same node. */
  at: number;
  /** An element's name, a `WidgetTag`, or empty for text. */
  tag: string;
  text: string;
  attributes: Readonly<Record<string, string>> | undefined;
  children: Piece[] | undefined;
  /** Levels of elements in it. */
  depth: number;
  /** Set when it is drawn. */
  node: ChildNode | undefined;
}

export function leaf(at: number, text: string, tag: WidgetTag | '' = '', attributes?: Piece['attributes']): Piece {
  return { at, tag, text, attributes, children: undefined, depth: 0, node: undefined };
}

export function element(at: number, tag: string, children: Piece[], attributes?: Piece['attributes']): Piece {
  const depth = 1 + children.reduce((deepest, child) => Math.max(deepest, child.depth), 0);
  return { at, tag, text: '', attributes, children: joinTexts(children), depth, node: undefined };
}

/** A link, or only its label where the URL policy refuses the address. */
export function link(at: number, href: string, title: string | undefined, label: Piece[]): Piece[] {
  if (!isSafeLink(href)) return label;
  const opening = !href.startsWith('#') && { target: '_blank', rel: 'noopener noreferrer' };
  return [element(at, 'a', label, { href, ...(title && { title }), ...opening })];
}

export function image(at: number, src: string, alt: string, title: string | undefined): Piece {
  return leaf(at, alt, '#image', { src, ...(title && { title }) });
}

/** The same pieces, with no empty text and no two texts side by side. */
export function joinTexts(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (piece.tag) joined.push(piece);
    else if (last && !last.tag) joined[joined.length - 1] = leaf(last.at, last.text + piece.text);
    else if (piece.text) joined.push(piece);
  }
  return joined;
}

export function plainText(pieces: readonly Piece[]): string {
  return pieces
    .map(({ tag, text, children }) => (tag === 'br' ? '\n' : children ? plainText(children) : text))
    .join('');
}
