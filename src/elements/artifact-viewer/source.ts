import { html, type TemplateResult } from 'lit';
import { essenceOf } from '../../core/media-types.js';
import type { MarkdownContext } from '../../markdown/context.js';
import { markdown } from '../../markdown/markdown.js';
import { codeExtensionIn } from '../shared/artifact-kinds.js';
import type { Preview } from './previews.js';

/** Each context without the host's fence renderers, which would draw over the source. */
const plainContexts = new WeakMap<MarkdownContext, MarkdownContext>();

/** An artifact as written. Code goes through a Markdown fence, which colours it and draws only what is new. */
export function renderSource({ artifact, kind, isGrowing, context }: Preview): TemplateResult {
  const { content, language, title, mediaType } = artifact;
  if (kind === 'text' || kind === 'markdown') return html`<pre class="source" dir="auto">${content}</pre>`;

  const hint = language || codeExtensionIn(title) || essenceOf(mediaType ?? '').replace(/.*[/+](x-)?/, '');
  const longestRun = (content.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  const plain = plainContexts.get(context) ?? { ...context, fenceViewFor: undefined };
  plainContexts.set(context, plain);
  // Left open, the fence keeps each text a continuation of the last.
  return html`<div class="listing">${markdown(`${fence}${hint.replace(/[\s`].*/s, '')}\n${content}`, isGrowing, plain)}</div>`;
}
