import { trustedHtml } from '../../security/trusted-html.js';

const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;
const MAX_CACHED = 2000;
const known = new Map([
  ['&amp;', '&'],
  ['&lt;', '<'],
  ['&gt;', '>'],
  ['&quot;', '"'],
  ['&semi;', ';'],
]);

function decode(entity: string): string {
  const cached = known.get(entity);
  if (cached) return cached;
  // The browser knows every name, but it also decodes the start of an unknown one, as in `&notit;`.
  // `ENTITY` matches no markup, and the parsed document is never shown.
  const parsed = new DOMParser().parseFromString(trustedHtml(`<b>${entity}</b>`), 'text/html').body.textContent;
  const text = parsed && (entity[1] === '#' || !parsed.endsWith(';')) ? parsed : entity;
  if (known.size < MAX_CACHED) known.set(entity, text);
  return text;
}

export function decodeEntities(text: string): string {
  return text.includes('&') ? text.replace(ENTITY, decode) : text;
}
