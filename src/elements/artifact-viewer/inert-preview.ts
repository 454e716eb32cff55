import { html } from 'lit';
import { drawingCost, isTooDeep } from '../../security/drawing-cost.js';
import { inertDocument, inertMarkup } from '../../security/inert-frame.js';
import type { SandboxedPage } from '../../security/sandbox.js';
import { svgImageUrl } from '../../security/svg-image.js';
import { svgIn } from '../../security/svg-source.js';
import type { ViewerModel } from './model.js';

/** HTML or SVG that is safe to show, as a frame's page or as a picture. With neither, it is too costly to draw. */
export interface InertPreview {
  blockedImages?: string[];
  frame?: SandboxedPage;
  picture?: unknown;
}

export const needsParser = ({ artifact, kind }: ViewerModel): boolean =>
  kind === 'html' || /<image\b/i.test(artifact.content);

export function inertPreview(model: ViewerModel): InertPreview {
  const { artifact, kind, title, context } = model;
  const { content } = artifact;
  if (needsParser(model) && isTooDeep(content)) return {};
  const inert = needsParser(model) ? inertMarkup(content, context) : undefined;
  const blockedImages = inert?.blockedImages;
  // An SVG shown as an image can load nothing, so one with permitted images needs a frame.
  if (inert && (kind === 'html' || inert.remoteImages.length)) {
    const frame = inertDocument(inert);
    return drawingCost(frame.page, 'text/html') < Infinity ? { blockedImages, frame } : {};
  }
  const url = svgImageUrl(content);
  return drawingCost(svgIn(url)) < Infinity
    ? { blockedImages, picture: html`<img class="drawing" alt=${title} src=${url} />` }
    : {};
}
