import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { persistModeOf } from '../../session/persist.js';
import { viewStateOf } from '../../session/view-state.js';
import { DropController } from '../../ui/controllers/file-input.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { ToolboxController } from '../../ui/controllers/toolbox-controller.js';
import { isRepeatClick } from '../../ui/element/events.js';
import { COMPOSER_PARTS } from '../agent-composer/exported-parts.js';
import { STREAM_PARTS } from '../agent-stream/exported-parts.js';
import { joinPage } from '../../ui/element/join-page.js';
import { isFindKey } from '../../ui/element/keys.js';
import { keepKeysFromPage } from '../../ui/element/page-keys.js';
import { LanguageController } from '../../ui/strings/language-controller.js';
import type { Translate } from '../../ui/strings/strings.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { themeStyles } from '../../ui/styles/theme.styles.js';
import { icon } from '../../ui/views/icons.js';
import { whenLoaded } from '../../ui/views/when-loaded.js';
import '../agent-composer/define.js';
import { styles } from './agent-chat.styles.js';
import { PanelLoader } from './panel-loader.js';
import { readSuggestions } from './read-suggestions.js';
import type { WorkspaceHost, WorkspaceView } from './workspace-host.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** What stands in for the stream while that loads. Only the lazy entry needs it. */
    sentText: { render(host: WorkspaceHost): unknown };
  }
}

const MAX_SUGGESTIONS = 4;

/** Decides the composer's place. It is `unknown` while storage has yet to say whether there are messages. */
type Phase = 'blank' | 'unknown' | 'unloaded' | 'open';

/** Lays out the conversation, the composer and the panels in an `agent-chat`. */
export class Workspace implements WorkspaceView, ReactiveController {
  readonly #stored: StoreController<{ thread: object; hasMessages: boolean; isWaiting: boolean; phase: Phase }>;
  readonly #language: LanguageController;
  readonly #panels: PanelLoader;
  readonly #drop: DropController;

  constructor(private readonly host: WorkspaceHost) {
    // Before the launcher's styles and a subclass's, as if the element had listed them.
    adoptStyles(host, [baseStyles, styles], themeStyles);
    this.#language = new LanguageController(host);
    this.#stored = new StoreController(
      host,
      () => host.store,
      (store) => {
        const { history, turn, running, waiting } = store.getSnapshot();
        const hasMessages = history.length + turn.length > 0;
        const phase = hasMessages || running ? 'open' : this.#phaseWithNoMessages;
        return { thread: viewStateOf(store).thread, hasMessages, isWaiting: waiting.length > 0, phase };
      },
    );
    this.#panels = new PanelLoader(host, () =>
      this.#stored.value?.phase === 'blank' ? undefined : this.#stored.value?.thread,
    );
    this.#drop = new DropController(host, () =>
      host.noAttachments ? undefined : (files) => this.#composer?.attach(files),
    );
    new ToolboxController(host, () => host.toolbox);
    host.addController(this);
  }

  get t(): Translate {
    return this.#language.t;
  }

  get hasMessages(): boolean {
    return Boolean(this.#stored.value?.hasMessages);
  }

  get isWaiting(): boolean {
    return Boolean(this.#stored.value?.isWaiting);
  }

  hostConnected(): void {
    joinPage(this.host);
    keepKeysFromPage(this.host);
  }

  focus(options?: FocusOptions): void {
    this.#composer?.focus(options);
  }

  render(): TemplateResult {
    const { host, t } = this;
    const phase = this.#stored.value?.phase;
    const { layout, isWaiting, holdsBack } = this.#panels;
    const { navigation, panels } = layout ?? {};
    return html`${navigation?.render(t)}<div class="workspace ${this.#drop.isOver ? 'over' : holdsBack ? 'held' : ''}" .style="inset-inline-start:${navigation?.inset ?? 0}px;--_panel-size:${panels?.size}" ?inert=${navigation?.isDrawerOpen}><div class="main ${phase}" @keydown=${this.#handleFindKey} ?inert=${panels?.isCovering}>
        ${isWaiting ? whenLoaded(lookup('services', 'panelLayout'), t, () => nothing) : nothing}
        ${navigation?.renderBar(t) ?? html`<slot name="header"></slot>`}
        ${phase === 'open' || customElements.get('agent-stream') ? html`<agent-stream part="stream" class="stream" data-fills exportparts=${STREAM_PARTS} ?with-all-sources=${Boolean(lookup('panels', 'sources'))}>${prefetch(lookup('services', 'sentText'))?.render(host)}</agent-stream>` : html`<div class="stream"></div>`}
        ${phase === 'blank' ? html`<slot name="empty"><h2 part="greeting" dir="auto">${host.greeting || t('greeting')}</h2></slot>` : nothing}
        ${phase === 'unloaded' ? html`<h2 class="muted">${t('threadUnloaded')}</h2>` : nothing}
        ${phase === 'unknown' ? icon('spinner') : nothing}
        <div class="dock" @focusin=${this.#prefetch} @pointerdown=${this.#prefetch}>
          <agent-composer part="composer" exportparts=${COMPOSER_PARTS} .placeholder=${host.placeholder}>${this.#renderToolsMenu(t)}<slot name="tools" slot="tools"></slot></agent-composer>
          ${phase === 'blank' ? this.#renderSuggestions() : nothing}
        </div>
        <slot name="footer"></slot>
      </div>
      ${panels?.render(t)}</div>`;
  }

  get #composer(): HTMLElementTagNameMap['agent-composer'] | null {
    return this.host.renderRoot.querySelector('agent-composer');
  }

  get #phaseWithNoMessages(): Phase {
    const { host } = this;
    const { items, currentId, opening, error } = host.threads;
    // One that fails as the page opens has not become the current one.
    const isUnread = error?.key === 'storage_unread';
    if (items.some(({ id, problem }) => problem === 'unloaded' && (isUnread || id === currentId))) return 'unloaded';
    // The first update comes before storage has been asked.
    if (!(host.hasUpdated ? opening : persistModeOf(host) !== 'off')) return 'blank';
    return items.some(({ id }) => id === currentId) ? 'open' : 'unknown';
  }

  #renderToolsMenu(t: Translate): unknown {
    const { host } = this;
    const menu = lookup('services', 'toolsMenu');
    if (!menu || !(host.toolbox.groups.length || host.tools?.length || host.mcp?.trim() || host.mcpServers?.length))
      return nothing;
    // Its room is kept while it loads, so that the field does not move.
    const [view, layout] = [prefetch(menu), prefetch(lookup('services', 'panelLayout'))];
    return view && layout
      ? layout.drawInWorkspace(host, t, 'toolsMenu', view, host)
      : html`<span slot="tools" class="icon-button"></span>`;
  }

  #renderSuggestions(): TemplateResult {
    const { host } = this;
    const choose = (event: Event, text: string): void => {
      if (isRepeatClick(event)) return;
      host.focus();
      this.#composer?.submit(text);
    };
    // Vue and React give an attribute's text to the property of that name.
    const prompts = typeof host.suggestions === 'string' ? readSuggestions(host.suggestions) : (host.suggestions ?? []);
    return html`<slot name="suggestions" class="suggestions" @pointerover=${this.#prefetch}>
      ${prompts
        .slice(0, MAX_SUGGESTIONS)
        .map(
          (text) =>
            html`<button part="suggestion" type="button" class="button outlined" dir="auto" @click=${(event: Event) => choose(event, text)}>${text}</button>`,
        )}
    </slot>`;
  }

  /** The user is about to send something, so what the answer needs is fetched while they write. */
  readonly #prefetch = (): void => {
    this.host.prefetch();
    prefetch(lookup('elements', 'agent-stream'));
  };

  /** The stream hears the key itself while it has focus. */
  readonly #handleFindKey = (event: KeyboardEvent): void => {
    const stream = this.host.renderRoot.querySelector('agent-stream');
    if (event.target !== stream && isFindKey(event) && stream?.openSearch?.()) event.preventDefault();
  };
}
