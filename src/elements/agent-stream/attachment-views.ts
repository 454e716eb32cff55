import { html, nothing, type TemplateResult } from 'lit';
import type { ArtifactPart, FilePart, SourcePart } from '../../core/transcript.js';
import { icon } from '../../design/icons.js';
import { hostOf } from '../../security/url-policy.js';
import { KIND_LOOKS, kindOf } from '../shared/artifact-kinds.js';
import { toggle } from '../shared/disclosure.js';
import { fileView, link } from '../shared/file-view.js';
import { fold } from './fold.js';
import type { MessageView } from './view-context.js';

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

export function renderFile(file: FilePart, { markdown }: MessageView): TemplateResult {
  return html`<div part="file">${fileView(file, markdown)}</div>`;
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
