import { unfenced } from '../core/files/fences.js';

const NAMESPACES = Object.entries({ xmlns: '2000/svg', 'xmlns:xlink': '1999/xlink' });

/** Adds the namespaces that models leave out. An SVG inside HTML needs none, but an image does. */
function svgDocument(svg: string): string {
  const named = unfenced(svg).replace(/<svg\b([^>]*)/i, (_, attributes: string) => {
    const missing = NAMESPACES.filter(([name]) => !RegExp(`\\s${name}\\s*=`).test(attributes));
    return `<svg${missing.map(([name, path]) => ` ${name}="http://www.w3.org/${path}"`).join('')}${attributes}`;
  });
  return named.trim();
}

/**
 * An SVG as the address of an image, where a browser runs no script and loads nothing.
 * Not a `blob:` URL: opened in a tab, that would run as a page of this origin.
 */
export function svgImageUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svgDocument(svg).replace(/\p{Surrogate}/gu, '\uFFFD'))}`;
}
