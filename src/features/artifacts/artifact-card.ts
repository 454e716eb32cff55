import { fireEvent } from '../../toolkit/content.js';
import type { ArtifactPart } from '../../toolkit/core.js';
import { chipStyles, type PartView } from '../../toolkit/messages.js';
import { html, icon } from '../../toolkit/ui.js';
import { styles } from './artifact-card.styles.js';
import { KIND_LOOKS, kindOf } from './artifact-kinds.js';

/** An artifact's card in the thread. It only asks for the viewer, so that it need not load it. */
export default {
  styles: [chipStyles, styles],
  render(artifact, { host, store, viewState, t }) {
    const { id, version, title, incomplete } = artifact;
    const open = (): void => {
      viewState.chooseArtifact({ id, version, among: store?.getParts('artifact').length ?? 0 });
      fireEvent(host, 'agent-artifact-open', { id, version });
    };
    const look = KIND_LOOKS[kindOf(artifact)];
    return html`<button part="artifact" type="button" class="artifact" @click=${open}>
      <span class="tile">${icon(look.icon)}</span>
      <span class="labels">
        <bdi class="title truncate">${title || t('artifact')}</bdi>
        <span class="kind">${t(look.label)} · ${t('versionShort', { version })}${incomplete ? ` · ${t('incomplete')}` : ''}</span>
      </span>
      ${icon('chevron')}
    </button>`;
  },
} satisfies PartView<ArtifactPart>;
