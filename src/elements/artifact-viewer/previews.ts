import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { essenceOf } from '../../core/media-types.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { guardedImage } from '../../design/image.js';
import type { MarkdownContext } from '../../markdown/context.js';
import { markdown } from '../../markdown/markdown.js';
import { inertDocument, svgImageUrl } from '../../security/inert-frame.js';
import { hostOf } from '../../security/url-policy.js';
import type { ArtifactKind } from '../shared/artifact-kinds.js';
import { renderSource } from './source.js';

export interface Preview {
  artifact: ArtifactPart;
  kind: ArtifactKind;
  isGrowing: boolean;
  context: MarkdownContext;
  redraw(): void;
}

/** The content of a binary artifact is an address or bare base64. */
export function urlOf({ content, mediaType }: ArtifactPart): string {
  return /^[\w+/=\s]{24,}$/.test(content) ? `data:${essenceOf(mediaType)};base64,${content}` : content.trim();
}

function renderMarkup({ artifact: { content, title }, kind, context, redraw }: Preview): unknown {
  const { t, loadedImages } = context;
  const drawing = (): TemplateResult => html`<img class="drawing" alt=${title} src=${svgImageUrl(content)} />`;
  if (kind === 'svg' && !/<image\b/i.test(content)) return drawing();

  const { srcdoc, blockedImages, remoteImages } = inertDocument(content, context);
  const hosts = [...new Set(blockedImages.map(hostOf))].join(', ');
  const load = (): void => {
    for (const url of blockedImages) loadedImages.add(url);
    redraw();
  };
  const notice = html`<div class="notice">
    <span>${t('blockedImages', { hosts })}</span>
    <button type="button" class="button outlined" @click=${load}>${t('loadImages')}</button>
  </div>`;
  // An SVG shown as an image can load nothing, so one with permitted images needs a frame.
  const needsFrame = kind === 'html' || remoteImages.length > 0;
  return html`${hosts ? notice : nothing}${needsFrame ? html`<iframe sandbox="" title=${title} .srcdoc=${srcdoc}></iframe>` : drawing()}`;
}

export function renderPreview(preview: Preview): unknown {
  const { artifact, kind, isGrowing, context } = preview;
  switch (kind) {
    case 'markdown':
      return html`<div class="page">${markdown(artifact.content, isGrowing, context)}</div>`;
    case 'html':
    case 'svg':
      // A frame would load again for every delta.
      if (isGrowing) return renderSource(preview);
      return guard([artifact.content, artifact.title, kind, context, context.loadedImages.size], () =>
        renderMarkup(preview),
      );
    case 'image':
      return html`<div class="picture">${guardedImage(urlOf(artifact), artifact.title, context)}</div>`;
    case 'file':
      return html`<p class="empty">${context.t('noPreview')}</p>`;
    default:
      return renderSource(preview);
  }
}
