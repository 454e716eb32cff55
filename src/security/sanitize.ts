import DOMPurify, { type Config } from 'dompurify';

/** The one door through which untrusted text becomes markup. The nodes are inert until they join the page. */
export function sanitize(markup: string, config: Config): DocumentFragment {
  return DOMPurify.sanitize(markup, { ...config, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
}

/** Cleans MathML that a library built from untrusted text. A formula may not link, load or name anything. */
export function sanitizeMath(math: Element): Element {
  const forbidden = { FORBID_TAGS: ['mglyph'], FORBID_ATTR: ['href', 'xlink:href', 'id'] };
  // The library leaves an iterator on its root, and each one slows every later change to the root's document.
  const root = document.implementation.createDocument(math.namespaceURI, 'math').documentElement;
  root.append(math);
  DOMPurify.sanitize(root, { IN_PLACE: true, USE_PROFILES: { mathMl: true }, ADD_ATTR: ['style'], ...forbidden });
  return math;
}
