import { html } from 'lit';
import { fenceFor } from '../../core/files/fences.js';
import { baseMediaType } from '../../core/files/media-types.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { getOrCreate } from '../../core/util/maps.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import { markdown } from '../../markdown/markdown.js';
import { codeExtensionIn } from '../../features/artifacts/artifact-kinds.js';
import { plainText } from './plain-text.js';
import type { ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

/** Code with a longer line is minified, and shows wrapped and without colour. */
const MAX_LINE_LENGTH = 4000;
/** Long enough that it need not change, and the listing start over, as the code grows. */
const FENCE_LENGTH = 64;

/** A copy of each context in which no fence view takes the place of the source. */
const plainContexts = new WeakMap<MarkdownContext, MarkdownContext>();

function hasLongLine(text: string): boolean {
  for (let start = 0; start + MAX_LINE_LENGTH < text.length;) {
    const next = text.lastIndexOf('\n', start + MAX_LINE_LENGTH) + 1;
    if (next <= start) return true;
    start = next;
  }
  return false;
}

export const languageOf = ({ language, title, mediaType }: ArtifactPart): string =>
  language ||
  codeExtensionIn(title) ||
  baseMediaType(mediaType ?? '').replace(/.*(\/|\b\+\b)(x-)?(httpd-)?|(src|-source|(?<=shell)script)$/g, '');

/** An artifact as written. Code goes through a Markdown fence, which colours it and draws only what is new. */
export function renderSource({ artifact, kind, isGrowing, context }: ViewerModel, content = artifact.content): unknown {
  if (['text', 'markdown', 'csv', 'mermaid'].includes(kind) || hasLongLine(content)) return plainText(content);

  const hint = kind === 'chart' ? 'json' : languageOf(artifact);
  const plain = getOrCreate(plainContexts, context, () => ({ ...context, showsSource: true }));
  // Left open, the fence keeps each text a continuation of the last.
  const fenced = `${fenceFor(content, FENCE_LENGTH)}${hint.replace(/[\s`].*/s, '')}\n${content}`;
  return html`<div class="listing">${markdown(fenced, isGrowing, plain)}</div>`;
}
