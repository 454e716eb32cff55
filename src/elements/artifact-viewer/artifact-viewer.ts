import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { userVersion } from '../../core/reducers/artifact.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { getOrCreate } from '../../core/util/maps.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { markdownStyles } from '../../markdown/markdown.styles.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { kindOf } from '../../features/artifacts/artifact-kinds.js';
import { ask, fireEvent } from '../../ui/element/events.js';
import { isImeKey } from '../../ui/element/keys.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { type ThreadState, viewStateOf } from '../../session/view-state.js';
import { styles } from './artifact-viewer.styles.js';
import { bodyStyles } from './body.styles.js';
import { modesOf, renderActions, renderNavigation, renderTabs, renderTree } from './controls.js';
import { renderEditor } from './editor.js';
import { growingArtifact, GrowthWatch } from './growth.js';
import { renderChanges, renderPreview } from './previews.js';
import { renderSource } from './source.js';
import { BODY, notice, textButton, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

const RENDERERS = { preview: renderPreview, source: renderSource, changes: renderChanges };

/**
 * The agent's work products: preview, source, versions and their changes, editing, copy and download.
 * @tag artifact-viewer
 * @csspart tabs - One tab for each artifact, when there are several.
 * @csspart tree - The tree that takes their place, when there are many with paths.
 * @csspart head - The title and the controls.
 * @csspart notice - A line about what is on show, with its buttons.
 * @csspart body - The preview, source, changes or editor.
 * @csspart editor - The text field.
 * @csspart empty - The line that shows while there is no artifact.
 * @fires {CustomEvent<{ id: string; content: string }>} agent-artifact-edit - The user saved an edit or restored a version. Cancelable.
 * @fires {CustomEvent<null>} agent-artifact-close - The user pressed Close or Back. The host hides the viewer.
 */
export class ArtifactViewer extends AgentElement {
  static override styles = [baseStyles, markdownStyles, styles, bodyStyles];

  /** The artifact to show: one version, or all of them. With it, the viewer needs no store. */
  @property({ attribute: false }) artifact?: ArtifactPart | readonly ArtifactPart[];
  /** The id of the artifact to show. By default, the viewer shows the latest, or the one that the user chose. */
  @property({ attribute: 'artifact-id' }) artifactId = '';
  /** Adds a button that fires `agent-artifact-close`: `close` for a side panel, `back` for one that covers the page. */
  @property() exit?: 'close' | 'back';
  /** Whether an HTML artifact's scripts wait for `Run`, start unasked, or never run. By default, as the session says. */
  @property({ attribute: 'artifact-scripts' }) artifactScripts?: 'ask' | 'allow' | 'deny';
  /** The address of `sandbox.html`, for a page with a strict policy. By default, the session's. */
  @property({ attribute: 'sandbox-src' }) sandboxSrc = '';

  /** The version that the reader stepped to, when `artifact` or `artifact-id` says what the viewer shows. */
  #ownChoice: ThreadState['artifact'];
  /** The user's edits of `artifact`. Each is dropped once the host passes a version with at least its number. */
  #ownEdits: ArtifactPart[] = [];
  #shown?: { model: ViewerModel; all: readonly ArtifactPart[] };
  #shownId?: string;
  #shownThread?: ThreadState;
  #hasSwitched = false;
  readonly #redraw = (): void => this.requestUpdate();
  readonly #growth = new GrowthWatch(this.#redraw);
  readonly #stored = new StoreController(
    this,
    () => (this.artifact ? undefined : this.source),
    (store) => ({
      thread: this.viewState.thread,
      all: store.getParts('artifact'),
      growing: growingArtifact(store),
      running: store.getSnapshot().running,
      choice: this.viewState.thread.artifact,
    }),
  );

  constructor() {
    super();
    this.addEventListener('fullscreenchange', this.#redraw);
    // Escape leaves full screen, and must not close the panel as well.
    this.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || isImeKey(event) || !this.matches(':fullscreen')) return;
      event.stopImmediatePropagation();
      void document.exitFullscreen();
    });
  }

  /** Moves focus to the title. */
  override focus(options?: FocusOptions): void {
    this.drawFirst();
    this.shadowRoot?.querySelector('h2')?.focus(options);
  }

  /** Not `willUpdate`, which runs before the controllers have read the store and the language. */
  protected override update(changed: PropertyValues): void {
    const thread = this.#stored.value?.thread;
    if (thread !== this.#shownThread) this.#ownChoice = this.#shownId = undefined;
    this.#shownThread = thread;
    const all = this.#allVersions();
    const artifact = this.#pick(all);
    this.#hasSwitched = this.#shownId !== artifact?.id;
    this.#shownId = artifact?.id;
    const model = artifact && this.#modelOf(artifact, all);
    // A host that cancels the edit event may add the version itself, which ends the edit.
    if (model?.state.draft && model.state.draft.asked === model.versions.at(-1)?.content) model.state.draft = undefined;
    this.#shown = model && { model, all };
    super.update(changed);
  }

  protected override render(): TemplateResult {
    const { t } = this;
    if (!this.#shown) return html`<p part="empty" class="empty">${t('noArtifacts')}</p>`;
    const { model, all } = this.#shown;
    const { artifact, title, state, versions } = model;
    const latest = versions.at(-1);
    const modes = modesOf(model);
    const mode = modes.find((mode) => mode === state.mode) ?? modes[0] ?? 'preview';
    const artifacts = [...new Map(all.map((part) => [part.id, part])).values()];
    const tree = renderTree(artifacts, model);
    const tabs = tree ? nothing : renderTabs(artifacts, model);
    const restore = (): void => void (model.save(artifact.content) && model.change({}, BODY));
    const canRestore = !state.draft && artifact.content !== latest?.content;

    return html`<div class="column">${tree ?? tabs}<div class="top"><div part="head">${this.#renderExit('back')}<h2 class="truncate" tabindex="-1" title=${title}><bdi>${title}</bdi></h2>${
      state.draft ? nothing : renderNavigation(modes, mode, model)
    }${renderActions(model)}${this.#renderExit('close')}</div></div>${
      canRestore ? notice(t('earlierVersion'), textButton(t('restoreVersion'), restore)) : nothing
    }${artifact.incomplete ? notice(t('incompleteVersion')) : nothing}${keyed(
      `${state.draft ? '' : mode} ${artifact.id}`,
      html`<div part="body" id="body" role=${tabs === nothing ? 'region' : 'tabpanel'} tabindex=${state.draft ? -1 : 0} aria-label=${title}>${state.draft ? renderEditor(state.draft, model) : RENDERERS[mode](model)}</div>`,
    )}</div>`;
  }

  protected override updated(): void {
    const tab = this.#hasSwitched && this.renderRoot.querySelector<HTMLElement>('[role=tab][aria-selected=true]');
    // `scrollIntoView` would move the page as well.
    if (tab) tab.parentElement?.scrollTo({ left: tab.offsetLeft - (this.clientWidth - tab.offsetWidth) / 2 });
  }

  get #thread(): ThreadState {
    return (this.artifact ? viewStateOf(this) : this.viewState).thread;
  }

  get #isPinned(): boolean {
    return Boolean(this.artifact || this.artifactId);
  }

  #allVersions(): readonly ArtifactPart[] {
    if (!this.artifact) return this.#stored.value?.all.filter(({ id }) => id === (this.artifactId || id)) ?? [];
    const given = [this.artifact].flat();
    this.#ownEdits = this.#ownEdits.filter(
      (edit) => (given.findLast(({ id }) => id === edit.id)?.version ?? Infinity) < edit.version,
    );
    return [...given, ...this.#ownEdits];
  }

  /** The reader's choice, until a new version arrives. Otherwise the artifact being edited, or else the latest. */
  #pick(all: readonly ArtifactPart[]): ArtifactPart | undefined {
    const choice = this.#isPinned ? this.#ownChoice : this.#stored.value?.choice;
    const isChosen = ({ id, version }: ArtifactPart): boolean =>
      choice?.among === all.length && id === choice.id && version === choice.version;
    const isEdited = ({ id }: ArtifactPart): unknown =>
      id === (this.#shownId ?? id) && this.#thread.artifacts.get(id)?.draft;
    return all.find(isChosen) ?? all.findLast(isEdited) ?? all.at(-1);
  }

  #modelOf(artifact: ArtifactPart, all: readonly ArtifactPart[]): ViewerModel {
    const { growing, running = true } = this.#stored.value ?? {};
    const state = getOrCreate(this.#thread.artifacts, artifact.id, () => ({}));
    const versions = all.filter(({ id }) => id === artifact.id);
    return {
      artifact,
      versions,
      state,
      kind: kindOf(artifact),
      title: artifact.title || this.t('artifact'),
      isGrowing: (this.#growth.isGrowing(artifact) && running) || artifact === growing,
      context: this.markdownContext,
      scripts: (this.artifactScripts || this.session?.artifactScripts || '').trim().toLowerCase(),
      sandboxSrc: (this.sandboxSrc || this.session?.sandboxSrc || '').trim(),
      root: this.renderRoot as ShadowRoot,
      stateOf: (mode) => this.#thread.stateOf(`${mode}:${artifact.id}`),
      change: (fields, focus) => {
        Object.assign(state, focus && { hasMenu: false }, fields);
        this.requestUpdate();
        if (focus) void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>(focus)?.focus());
      },
      choose: ({ id, version }) => {
        if (this.#isPinned) this.#ownChoice = { id, version, among: all.length };
        else this.viewState.chooseArtifact({ id, version, among: all.length });
        this.requestUpdate();
      },
      save: (content) => this.#save(artifact.id, content, versions),
    };
  }

  #save(id: string, content: string, versions: ArtifactPart[]): boolean {
    if (!ask(this, 'agent-artifact-edit', { id, content })) return false;
    const own = this.artifact && userVersion(versions, content);
    if (own) this.#ownEdits.push(own);
    // A host may hand the viewer an artifact from its session, whose agent must then hear of the edit.
    const stored = this.source?.getPart('artifact', id);
    if (stored && this.session) this.session.editArtifact(id, content);
    else if (stored) this.source?.apply({ type: 'artifact-edit', id, content });
    return true;
  }

  #renderExit(kind: 'close' | 'back'): unknown {
    return this.exit === kind
      ? iconButton(this.t(kind), kind, () => fireEvent(this, 'agent-artifact-close', null))
      : nothing;
  }
}
