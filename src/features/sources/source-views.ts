import { html, nothing, type TemplateResult } from 'lit';
import type { Source } from './sources.js';
import type { Part } from '../../core/transcript.js';
import { truncate } from '../../ui/strings/format.js';
import { hostOf, isSafeLink } from '../../security/url-policy.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { viewOfTool } from '../../ui/renderers/tool-renderer.js';

const SNIPPET_LENGTH = 300;

/** Whether a part is a source or a finished search, under that tool's own name or one that the host mapped to it. */
export function holdsSources(part: Part, renderers: ToolRenderers | undefined): boolean {
  if (part.type !== 'tool') return part.type === 'source';
  return part.status === 'completed' && viewOfTool(renderers, part.name).name === 'web_search';
}

export const titleOf = ({ title, url, id }: Source): string => title || url || id || '';

export const linkOf = ({ url }: Source): string | undefined => (url && isSafeLink(url) ? url : undefined);

/** A source's title, host and snippet, after its number. Without one, a letter stands in for the site's icon. */
export function sourceView(source: Source, number?: string): TemplateResult {
  const [href, title] = [linkOf(source), titleOf(source)];
  const host = href && hostOf(href)?.replace(/^www\./, '');
  const [letter] = (host || title).toUpperCase();
  return html`<span class="source">
    <span class="mark" aria-hidden=${!number}>${number || letter}</span>
    ${href ? html`<a href=${href} target="_blank" rel="noopener noreferrer"><bdi>${title}</bdi></a>` : html`<bdi>${title}</bdi>`}
    <bdi class="host truncate">${host}</bdi>
    ${source.snippet ? html`<bdi class="snippet">${truncate(source.snippet, SNIPPET_LENGTH)}</bdi>` : nothing}
  </span>`;
}
