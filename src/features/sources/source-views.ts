import { html, nothing, type TemplateResult } from 'lit';
import { hostOf, isSafeLink, truncate } from '../../toolkit/messages.js';
import type { Source } from './sources.js';

const SNIPPET_LENGTH = 300;

export const titleOf = ({ title, url, id }: Source): string => title || url || id || '';

export const linkOf = ({ url }: Source): string | undefined => (url && isSafeLink(url) ? url : undefined);

/** A source's title, host and snippet, after its number. Without one, a letter stands in for the site's icon. */
export function sourceView(source: Source, number?: string): TemplateResult {
  const [href, title] = [linkOf(source), titleOf(source)];
  const host = href && hostOf(href)?.replace(/^www\./, '');
  // A digit would read as a citation's number.
  const [letter] = /\p{L}/u.exec(`${host ?? ''}${title}`.toUpperCase()) ?? '•';
  return html`<span class="source">
    <span class="mark" aria-hidden=${!number}>${number || letter}</span>
    ${href ? html`<a href=${href} target="_blank" rel="noopener noreferrer"><bdi>${title}</bdi></a>` : html`<bdi>${title}</bdi>`}
    <bdi class="host truncate">${host}</bdi>
    ${source.snippet ? html`<bdi class="snippet">${truncate(source.snippet, SNIPPET_LENGTH)}</bdi>` : nothing}
  </span>`;
}
