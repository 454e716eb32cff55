import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { fileNameFor } from '../../core/media-types.js';
import type { AgentStore } from '../../core/store.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { baseStyles } from '../../design/base.styles.js';
import { copyButton } from '../../design/copy-button.js';
import { iconButton } from '../../design/icon-button.js';
import type { IconName } from '../../design/icons.js';
import type { StringKey } from '../../design/strings.js';
import { markdownStyles } from '../../markdown/markdown.styles.js';
import { bytesOfDataUrl, download } from '../../security/download.js';
import { AgentElement } from '../shared/agent-element.js';
import { type ArtifactKind, kindOf } from '../shared/artifact-kinds.js';
import { toggle } from '../shared/disclosure.js';
import { report } from '../shared/events.js';
import { growingText, latestWithOutput } from '../shared/growing.js';
import { StoreController } from '../shared/store-controller.js';
import type { ViewState } from '../shared/view-state.js';
import { styles } from './artifact-viewer.styles.js';
import { renderPreview, urlOf } from './previews.js';
import { renderSource } from './source.js';

/** The artifact that the agent is writing: the turn's latest, until text follows it. */
function growingArtifact(store: AgentStore): ArtifactPart | undefined {
  const { turn, status } = store.getSnapshot();
  if (status !== 'streaming' || growingText(latestWithOutput(turn))) return undefined;
  const last = turn.flatMap(({ parts }) => parts).findLast(({ type }) => type === 'artifact' || type === 'text');
  return last?.type === 'artifact' ? last : undefined;
}

/**
 * A work product of the agent: its preview or source, its versions, copy and download.
 * @tag artifact-viewer
 * @csspart head - The title and the controls.
 * @csspart body - The preview or source.
 * @csspart empty - The line that shows while there is no artifact.
 * @fires {CustomEvent<null>} agent-artifact-close - The user pressed Close or Back. The host hides the viewer.
 */
export class ArtifactViewer extends AgentElement {
  static override styles = [baseStyles, markdownStyles, styles];

  /** The artifact to show: one version, or all of them. With it, the viewer needs no store. */
  @property({ attribute: false }) artifact?: ArtifactPart | readonly ArtifactPart[];
  /** Shows the artifact in the store with this id. Without it: the latest, or the one whose card the reader chose. */
  @property({ attribute: 'artifact-id' }) artifactId = '';
  /** Adds a button that fires `agent-artifact-close`: `close` for a side panel, `back` for one that covers the page. */
  @property() exit?: 'close' | 'back';

  /** The version that the reader stepped to, where the viewer shows an artifact of its own choosing. */
  @state() private ownChoice: ViewState['artifact'];

  readonly #stored = new StoreController(
    this,
    () => (this.artifact ? undefined : this.source),
    (store) => ({ all: store.getParts('artifact'), growing: growingArtifact(store), choice: this.viewState.artifact }),
  );

  /** Moves focus to the title. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('h2')?.focus(options);
  }

  protected override render(): TemplateResult {
    const { t } = this;
    const { all: stored = [], growing, choice: sharedChoice } = this.#stored.value ?? {};
    const isPinned = Boolean(this.artifact || this.artifactId);
    const all = this.artifact ? [this.artifact].flat() : stored.filter(({ id }) => !isPinned || id === this.artifactId);
    const choice = isPinned ? this.ownChoice : sharedChoice;
    const chosen =
      choice?.among === all.length && all.find(({ id, version }) => id === choice.id && version === choice.version);
    const artifact = chosen || all.at(-1);
    if (!artifact) return html`<p part="empty" class="empty">${t('noArtifacts')}</p>`;

    const choose = ({ id, version }: ArtifactPart): void => {
      if (isPinned) this.ownChoice = { id, version, among: all.length };
      else this.viewState.chooseArtifact({ id, version, among: all.length });
    };
    const redraw = (): void => this.requestUpdate();
    const kind = kindOf(artifact);
    const source = toggle(this.viewState, `artifact:${artifact.id}:source`, false, redraw);
    const hasTwoViews = kind === 'markdown' || kind === 'html' || kind === 'svg';
    const title = artifact.title || t('artifact');
    const viewButton = (label: StringKey, isOn: boolean): TemplateResult =>
      html`<button type="button" class="button" aria-pressed=${isOn} @click=${isOn ? nothing : source.flip}>${t(label)}</button>`;
    const preview = { artifact, kind, isGrowing: artifact === growing, context: this.markdownContext, redraw };
    const content = hasTwoViews && source.isOn ? renderSource(preview) : renderPreview(preview);

    return html`<div part="head">
        ${this.#renderExit('back')}
        <h2 class="truncate" tabindex="-1" title=${title}><bdi>${title}</bdi></h2>
        ${this.#renderVersions(
          all.filter(({ id }) => id === artifact.id),
          artifact,
          choose,
        )}
        <div class="group tools">
          ${hasTwoViews ? html`<div class="group switch">${viewButton('preview', !source.isOn)}${viewButton('source', source.isOn)}</div>` : nothing}
          ${copyButton(t, () => artifact.content)}
          ${iconButton(t('download'), 'download', () => this.#download(artifact, kind))} ${this.#renderExit('close')}
        </div>
      </div>
      ${keyed(artifact.id, html`<div part="body" role="region" tabindex="0" aria-label=${title}>${content}</div>`)}`;
  }

  #renderVersions(versions: ArtifactPart[], shown: ArtifactPart, choose: (version: ArtifactPart) => void): unknown {
    if (versions.length < 2) return nothing;
    const index = versions.indexOf(shown);
    const step = (label: StringKey, picture: IconName, to: ArtifactPart | undefined): TemplateResult =>
      iconButton(this.t(label), picture, to && (() => choose(to)));
    return html`<div class="group versions">
      ${step('previousVersion', 'back', versions[index - 1])}
      <span>${this.t('versionOf', { version: shown.version, total: versions.at(-1)?.version ?? 1 })}</span>
      ${step('nextVersion', 'chevron', versions[index + 1])}
    </div>`;
  }

  #renderExit(kind: 'close' | 'back'): unknown {
    return this.exit === kind
      ? iconButton(this.t(kind), kind, () => report(this, 'agent-artifact-close', null))
      : nothing;
  }

  #download(artifact: ArtifactPart, kind: ArtifactKind): void {
    const bytes = kind === 'image' || kind === 'file' ? bytesOfDataUrl(urlOf(artifact)) : undefined;
    download(bytes ?? artifact.content, fileNameFor(artifact.title, artifact.mediaType));
  }
}
