import { html, type TemplateResult } from 'lit';
import { fileNameFor } from '../../core/files/file-names.js';
import { baseMediaType } from '../../core/files/media-types.js';
import type { FilePart } from '../../core/transcript.js';
import { fileName } from './file-name.js';
import { icon } from './icons.js';
import { guardedImage, type ImageContext } from './image.js';
import { bytesOfDataUrl, download } from '../../security/download.js';
import { hostOf, isSafeLink } from '../../security/url-policy.js';

/** A link if the URL policy allows the address, and otherwise only its label. */
export function safeLink(url: string | undefined, className: string, label: unknown): TemplateResult {
  if (!url || !isSafeLink(url)) return html`<span class=${className}>${label}</span>`;
  return html`<a class=${className} href=${url} target="_blank" rel="noopener noreferrer">${label}</a>`;
}

/** An image, a link, or a button that saves the data. */
export function fileView({ url, name, mediaType }: Omit<FilePart, 'type'>, context: ImageContext): unknown {
  const title = name || context.t('file');
  const label = html`${icon('file')}${fileName(title)}<bdi class="muted truncate">${url && hostOf(url)}</bdi>`;
  const isData = /^\s*data:/i.test(url);
  const save = (): void => download(bytesOfDataUrl(url) ?? '', fileNameFor(title, mediaType));
  const chip = isData
    ? html`<button type="button" class="chip" aria-label=${title} title=${context.t('download')} @click=${save}>
    ${label}${icon('download')}
  </button>`
    : safeLink(url, 'chip', label);
  if (!url || !baseMediaType(mediaType).startsWith('image/')) return chip;
  return guardedImage(url, name ?? '', context, undefined, isData ? chip : undefined);
}
