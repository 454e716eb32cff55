import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Extra } from '../../core/extras.js';
import { essenceOf, unfenced } from '../../core/files/media-types.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { artifactExtras, type ArtifactView } from '../../features/artifacts/artifact-extras.js';
import { guardedImage } from '../../ui/views/image.js';
import { extras } from '../../markdown/extras.js';
import { markdown } from '../../markdown/markdown.js';
import { indentJson } from './indent-json.js';
import { lazyView } from './lazy-view.js';
import { renderPage } from './page-view.js';
import { renderSource } from './source.js';
import { notice, type View } from './view.js';

/** The content of a binary artifact is an address or bare base64. */
export function urlOf({ content, mediaType }: ArtifactPart): string {
  const isBase64 = content.length >= 24 && !/[^\w+/=\s]/.test(content);
  return isBase64 ? `data:${essenceOf(mediaType)};base64,${content}` : content.trim();
}

const diagram: Extra<ArtifactView> = {
  async load() {
    const draw = await (extras.mermaid?.load() ?? Promise.reject(new Error()));
    return async (source, kit) => {
      const { svg, width } = await draw(source);
      return () => kit.picture(svg, width);
    };
  },
};

function renderJson(view: View): unknown {
  try {
    return renderSource(view, indentJson(unfenced(view.artifact.content)));
  } catch (thrown) {
    return html`${notice(view.context.t('viewFailed', { detail: (thrown as Error).message }))}${renderSource(view)}`;
  }
}

export function renderPreview(view: View): unknown {
  const { artifact, kind, isGrowing, context } = view;
  const { content } = artifact;
  if (kind === 'markdown') return html`<div class="page">${markdown(content, isGrowing, context)}</div>`;
  if (kind === 'file') return html`<p class="empty">${context.t('noPreview')}</p>`;
  if (kind === 'image') {
    if (isGrowing) return html`<p class="empty">${context.t('working')}</p>`;
    return html`<div class="picture">${guardedImage(urlOf(artifact), artifact.title, context)}</div>`;
  }
  // The other previews need the whole content, and would be made again for every delta.
  if (isGrowing || !content || kind === 'code' || kind === 'text') return renderSource(view);
  if (kind === 'html' || kind === 'svg') return renderPage(view);
  if (kind === 'json') return guard([content, context], () => renderJson(view));
  return lazyView(kind === 'mermaid' ? diagram : artifactExtras[kind], view, unfenced(content));
}

/** The changes between the version on show and another, always from the older to the newer. */
export function renderChanges(view: View): unknown {
  const { artifact, versions, state, context, change } = view;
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
  )}</select></label>${view.isGrowing ? renderSource(view) : lazyView(artifactExtras.diff, view, newer.content, older.content)}`;
}
