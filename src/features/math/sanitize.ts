import DOMPurify from 'dompurify';

/** Cleans MathML that Temml built from untrusted text. A formula may not link, load or name anything. */
export function sanitizeMath(math: Element): Element {
  const forbidden = { FORBID_TAGS: ['mglyph'], FORBID_ATTR: ['href', 'xlink:href', 'id'] };
  // DOMPurify leaves an iterator on its root, and each one slows every later change to the root's document.
  const root = document.implementation.createDocument(math.namespaceURI, 'math').documentElement;
  root.append(math);
  DOMPurify.sanitize(root, { IN_PLACE: true, USE_PROFILES: { mathMl: true }, ADD_ATTR: ['style'], ...forbidden });
  return math;
}
