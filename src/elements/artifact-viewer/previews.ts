import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { dataUrl } from '../../core/files/data-urls.js';
import { unfenced } from '../../core/files/fences.js';
import { baseMediaType } from '../../core/files/media-types.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { lookup } from '../../core/registry/registry.js';
import { guardedImage } from '../../ui/views/image.js';
import { markdown } from '../../markdown/markdown.js';
import { indentJson } from './indent-json.js';
import { artifactViewFor, registeredView } from './registered-view.js';
import { renderPage } from './page-view.js';
import { renderSource } from './source.js';
import { notice, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

/** The content of a binary artifact is an address or bare base64. */
export function urlOf({ content, mediaType }: ArtifactPart): string {
  const isBase64 = content.length >= 24 && !/[^\w+/=\s]/.test(content);
  return isBase64 ? dataUrl(baseMediaType(mediaType), content) : content.trim();
}

function renderJson(model: ViewerModel): unknown {
  try {
    return renderSource(model, indentJson(unfenced(model.artifact.content)));
  } catch (thrown) {
    return html`${notice(model.context.t('viewFailed', { detail: (thrown as Error).message }))}${renderSource(model)}`;
  }
}

export function renderPreview(model: ViewerModel): unknown {
  const { artifact, kind, isGrowing, context } = model;
  const { content } = artifact;
  const view = isGrowing || !content ? undefined : artifactViewFor(artifact, kind);
  if (view) return registeredView(view, model, kind === 'markdown' ? content : unfenced(content));
  if (kind === 'markdown')
    return html`<div class="page">${markdown(content, isGrowing, context, undefined, `artifact:${artifact.id}`)}</div>`;
  if (kind === 'file') return html`<p class="empty">${context.t('noPreview')}</p>`;
  if (kind === 'image') {
    if (isGrowing) return html`<p class="empty">${context.t('working')}</p>`;
    return html`<div class="picture">${guardedImage(urlOf(artifact), artifact.title, context)}</div>`;
  }
  // The other previews need the whole content, and would be made again for every delta.
  if (isGrowing || !content || kind === 'code' || kind === 'text') return renderSource(model);
  if (kind === 'html' || kind === 'svg') return renderPage(model);
  if (kind === 'json') return guard([content, context], () => renderJson(model));
  return registeredView(undefined, model, content);
}

/** The changes between the version on show and another, always from the older to the newer. */
export function renderChanges(model: ViewerModel): unknown {
  const { artifact, versions, state, context, change } = model;
  const { t } = context;
  const others = versions.filter((version) => version !== artifact);
  const other =
    others.find(({ version }) => version === state.against) ??
    others[Math.max(0, versions.indexOf(artifact) - 1)] ??
    artifact;
  const [older, newer] = other.version < artifact.version ? [other, artifact] : [artifact, other];
  const pick = ({ target }: Event): void => change({ against: Number((target as HTMLSelectElement).value) });
  return html`<label part="notice">${t('compareWith')}<select @change=${pick}>${others.map(
    ({ version }) =>
      html`<option value=${version} .selected=${version === other.version}>${t('versionShort', { version })}</option>`,
  )}</select></label>${model.isGrowing ? renderSource(model) : registeredView(lookup('services', 'diff'), model, newer.content, older.content)}`;
}
