import DOMPurify from 'dompurify';

/** A clean copy of MathML that Temml built from untrusted text. A formula may not link, load or name anything. */
export function sanitizeMath(math: Element): DocumentFragment {
  const clean = DOMPurify.sanitize(math, {
    USE_PROFILES: { mathMl: true },
    ADD_ATTR: ['style'],
    FORBID_TAGS: ['mglyph'],
    FORBID_ATTR: ['href', 'xlink:href', 'id'],
    RETURN_DOM_FRAGMENT: true,
  });
  return clean ?? new DocumentFragment();
}
