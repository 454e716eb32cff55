import { css, html, nothing, type TemplateResult } from 'lit';
import type { Source } from '../../core/sources.js';
import type { Part } from '../../core/transcript.js';
import { truncate } from '../../design/format.js';
import { hostOf, isSafeLink } from '../../security/url-policy.js';
import type { ToolRenderers } from './session.js';
import { viewOfTool } from './tool-renderer.js';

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

export const sourceStyles = css`
  .sources:dir(rtl) [dir] {
    text-align: right;
  }
  .sources {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .source {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px var(--_space-2);
    align-items: center;
    font: var(--_ui);
    color: var(--_text);
    overflow-wrap: anywhere;
  }
  .source a {
    color: inherit;
    font-weight: 500;
  }
  .source a:not(:hover) {
    text-decoration: none;
  }
  .mark {
    flex: none;
    align-self: start;
    min-inline-size: 20px;
    padding: 1px var(--_space-1);
    border: 1px solid transparent;
    border-radius: var(--_radius-round);
    font: var(--_caption);
    color: var(--_text-muted);
    text-align: center;
    background: var(--_fill);
  }
  .host,
  .snippet {
    grid-column: 2;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .snippet {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
`;
