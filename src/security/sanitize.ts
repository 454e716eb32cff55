import DOMPurify, { type Config } from 'dompurify';

/** The only place where untrusted text becomes markup. The nodes are inert until they join the page. */
export function sanitize(markup: string | Node, config: Config): DocumentFragment {
  return DOMPurify.sanitize(markup, { ...config, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
}
