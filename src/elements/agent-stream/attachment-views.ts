import { html, nothing, type TemplateResult } from 'lit';
import type { Source } from '../../features/sources/sources.js';
import type { ArtifactPart, FilePart } from '../../core/transcript.js';
import { formatList } from '../../ui/strings/format.js';
import { icon } from '../../ui/views/icons.js';
import { KIND_LOOKS, kindOf } from '../../features/artifacts/artifact-kinds.js';
import { toggle } from '../../ui/views/disclosure.js';
import { fileView } from '../../ui/views/file-view.js';
import { sourceView } from '../../features/sources/source-views.js';
import { sourcesOf } from './citations.js';
import { fold } from '../../ui/views/fold.js';
import type { MessageView } from './view-context.js';

export function renderArtifactCard(artifact: ArtifactPart, { markdown: { t }, actions }: MessageView): TemplateResult {
  const look = KIND_LOOKS[kindOf(artifact)];
  return html`<button part="artifact" type="button" class="artifact" @click=${() => actions.openArtifact(artifact)}>
    <span class="tile">${icon(look.icon)}</span>
    <span class="labels">
      <bdi class="title truncate">${artifact.title || t('artifact')}</bdi>
      <span class="kind">${t(look.label)} · ${t('versionShort', { version: artifact.version })}${artifact.incomplete ? ` · ${t('incomplete')}` : ''}</span>
    </span>
    ${icon('chevron')}
  </button>`;
}

export function renderFile(file: FilePart, { markdown }: MessageView): TemplateResult {
  return html`<div part="file">${fileView(file, markdown)}</div>`;
}

export function renderSources(key: string, view: MessageView): unknown {
  const { t } = view.markdown;
  const { list, cited } = sourcesOf(view);
  const { openSources } = view.actions;
  if (!list.length) return nothing;
  return fold(
    t('sources', { count: list.length }),
    toggle(view.viewState, `${key}:sources`, false, view.redraw),
    () => {
      const numbers = new Map<Source, string[]>();
      for (const [number, source] of cited)
        numbers.set(source, [...(numbers.get(source) ?? []), number.toLocaleString(t.locale)]);
      return html`<ol part="sources" class="sources" role="list">
        ${list.map((source) => html`<li>${sourceView({ ...source, snippet: undefined }, formatList(t, numbers.get(source) ?? [], { style: 'narrow' }))}</li>`)}
      </ol>
      ${openSources ? html`<button type="button" @click=${openSources}>${t('allSources')}${icon('chevron')}</button>` : nothing}`;
    },
  );
}
