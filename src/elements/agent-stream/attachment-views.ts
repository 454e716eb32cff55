import { html, nothing, type TemplateResult } from 'lit';
import { essenceOf, fileNameFor } from '../../core/media-types.js';
import type { ArtifactPart, FilePart, SourcePart } from '../../core/transcript.js';
import { icon } from '../../design/icons.js';
import { guardedImage } from '../../design/image.js';
import { bytesOfDataUrl, download } from '../../security/download.js';
import { hostOf, isSafeLink } from '../../security/url-policy.js';
import { KIND_LOOKS, kindOf } from '../shared/artifact-kinds.js';
import { toggle } from '../shared/disclosure.js';
import { fold } from './fold.js';
import type { MessageView } from './view-context.js';

/** A link if the URL policy allows the address, and otherwise only its label. */
function link(url: string | undefined, className: string, label: unknown): TemplateResult {
  if (!url || !isSafeLink(url)) return html`<span class=${className}>${label}</span>`;
  return html`<a class=${className} href=${url} target="_blank" rel="noopener noreferrer">${label}</a>`;
}

export function renderArtifactCard(artifact: ArtifactPart, { markdown: { t }, actions }: MessageView): TemplateResult {
  const look = KIND_LOOKS[kindOf(artifact)];
  return html`<button part="artifact" type="button" class="artifact" @click=${() => actions.openArtifact(artifact)}>
    <span class="tile">${icon(look.icon)}</span>
    <span class="labels">
      <bdi class="title truncate">${artifact.title || t('artifact')}</bdi>
      <span class="kind">${t(look.label)} · ${t('versionShort', { version: artifact.version })}</span>
    </span>
    ${icon('chevron')}
  </button>`;
}

export function renderFile({ url, name, mediaType }: FilePart, { markdown: context }: MessageView): TemplateResult {
  if (url && essenceOf(mediaType).startsWith('image/'))
    return html`<div part="file">${guardedImage(url, name ?? '', context)}</div>`;
  const title = name || context.t('file');
  const label = html`${icon('file')}<bdi class="truncate">${title}</bdi><bdi class="muted truncate">${url && hostOf(url)}</bdi>`;
  if (!/^\s*data:/i.test(url)) return html`<div part="file">${link(url, 'chip', label)}</div>`;
  const save = (): void => download(bytesOfDataUrl(url) ?? '', fileNameFor(title, mediaType));
  return html`<div part="file"><button type="button" class="chip" title=${context.t('download')} @click=${save}>${label}${icon('download')}</button></div>`;
}

export function renderSources(parts: SourcePart[], key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const sources = [...new Map(parts.map((source) => [source.url ?? source.id, source])).values()];
  const row = ({ url, title, id }: SourcePart): TemplateResult =>
    html`<li>${link(url, 'truncate', html`<bdi>${title || url || id}</bdi>`)}${url && title ? html`<bdi class="muted truncate">${hostOf(url)}</bdi>` : nothing}</li>`;
  return fold(
    t('sources', { count: sources.length }),
    toggle(view.viewState, `${key}:sources`, false, view.redraw),
    () => html`<ol part="sources" class="sources" role="list">${sources.map(row)}</ol>`,
  );
}
