import { html, type TemplateResult } from 'lit';
import type { ArtifactPart } from '../../core/transcript.js';
import { KIND_LOOKS, kindOf } from '../../features/artifacts/artifact-kinds.js';
import { report } from '../../ui/element/events.js';
import { icon } from '../../ui/views/icons.js';
import type { MessageContext } from './message-context.js';

export function renderArtifactCard(artifact: ArtifactPart, context: MessageContext): TemplateResult {
  const { t } = context.markdown;
  const open = ({ id, version }: ArtifactPart): void => {
    context.viewState.chooseArtifact({ id, version, among: context.store?.getParts('artifact').length ?? 0 });
    report(context.host, 'agent-artifact-open', { id, version });
  };
  const look = KIND_LOOKS[kindOf(artifact)];
  return html`<button part="artifact" type="button" class="artifact" @click=${() => open(artifact)}>
    <span class="tile">${icon(look.icon)}</span>
    <span class="labels">
      <bdi class="title truncate">${artifact.title || t('artifact')}</bdi>
      <span class="kind">${t(look.label)} · ${t('versionShort', { version: artifact.version })}${artifact.incomplete ? ` · ${t('incomplete')}` : ''}</span>
    </span>
    ${icon('chevron')}
  </button>`;
}
