import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { Recorder } from '../../features/inspector/recorder.js';
import { type Recording, replay } from '../../features/inspector/recording.js';
import type { AgentStore } from '../../core/store/store.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { download } from '../../security/download.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { STREAM_PARTS } from '../agent-stream/exported-parts.js';
import { PANEL_PARTS } from '../artifact-viewer/exported-parts.js';
import { styles } from './agent-inspector.styles.js';
import { createMatcher, FILTERS, readable, renderEntry } from './log-view.js';
import '../../features/inspector/strings.js';

const PAGE_LENGTH = 100;
/** The log redraws no more often than this, to leave time for the conversation. */
const REDRAW_MS = 100;

interface Playing {
  store: AgentStore;
  controller: AbortController;
  showsArtifact?: boolean;
}

/** Events from a replay must not reach the page. */
const keepInside = (event: Event): void => event.stopPropagation();

/**
 * The live log: requests, raw frames and the events that they became. It records while it is in the page.
 * @tag agent-inspector
 * @csspart facts - Status, model, tokens and pace.
 * @csspart toolbar - Search, filter and buttons.
 * @csspart log - The region that scrolls.
 * @csspart entry - One request, frame or event.
 * @csspart replay - The `agent-stream` that shows a replay.
 */
export class AgentInspector extends AgentElement {
  static override styles = [baseStyles, styles];

  /** The most entries that the log keeps. The oldest go first. */
  @property({ attribute: 'max-entries', type: Number }) maxEntries?: number;
  /** The most bytes of text that the log keeps. */
  @property({ attribute: 'max-bytes', type: Number }) maxBytes?: number;

  @state() private passes = createMatcher('logAll', '');
  /** The id of the last entry on show. Without it, the log follows the newest. */
  @state() private until?: number;
  @state() private opened?: number;
  @state() private showsState = false;
  @state() private hasBadFile = false;
  @state() private playing?: Playing;

  #recorder?: Recorder;
  #viewSignal?: AbortSignal;
  #isRedrawDue = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attach();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is moved is connected again at once, and keeps its log.
    queueMicrotask(() => {
      this.#attach();
      if (!this.isConnected) this.#endReplay();
    });
  }

  /** The log as plain JSON, for `replay`. There is none without a store. */
  getRecording(): Recording | undefined {
    this.#attach();
    return this.#recorder?.getRecording();
  }

  /** Plays a recording, or the text of its file, in place of the log. Throws if it is not a recording. */
  replay(recording: Recording | string): void {
    const controller = new AbortController();
    const { toolParts, limits } = this.source ?? {};
    const { store, finished } = replay(recording, { toolParts, limits, signal: controller.signal });
    finished.catch(() => (this.hasBadFile = true));
    this.#endReplay();
    this.playing = { store, controller };
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.#attach();
  }

  protected override render(): TemplateResult {
    const { t, playing } = this;
    const recording = (use: (recording: Recording) => void): (() => void) | undefined =>
      this.#recorder && (() => this.#recorder && use(this.#recorder.getRecording()));
    const save = recording((all) => download(JSON.stringify(all), 'agent-recording.json'));
    const play = playing ? () => this.#endReplay() : recording((all) => this.replay(all));
    return html`<div class="column"><dl part="facts">${this.#renderFacts()}</dl>
      <div part="toolbar" class="toolbar" @input=${this.#handleQuery}>
        <input type="search" aria-label=${t('logSearch')} placeholder=${t('logSearch')} />
        <select aria-label=${t('logFilter')}>
          ${Object.keys(FILTERS).map((key) => html`<option value=${key}>${t(key as StringKey)}</option>`)}
        </select>
        ${iconButton(t('logState'), 'code', () => (this.showsState = !this.showsState), this.showsState)}
        ${iconButton(t('logExport'), 'download', save)}
        ${iconButton(t('logOpen'), 'file', () => this.renderRoot.querySelector<HTMLElement>('[type=file]')?.click())}
        ${iconButton(t(playing ? 'logEndReplay' : 'logReplay'), playing ? 'close' : 'retry', play)}
      </div>
      <input type="file" accept=".json" hidden @change=${this.#handleFile} />
      ${this.hasBadFile ? html`<p class="empty" role="alert">${t('logBadFile')}</p>` : nothing}
      ${this.showsState ? this.#renderState() : nothing}
      ${playing ? this.#renderReplay(playing) : this.#renderLog()}</div>`;
  }

  #renderReplay(playing: Playing): TemplateResult {
    const { store, showsArtifact } = playing;
    const flip = async (event: Event): Promise<void> => {
      keepInside(event);
      this.playing = { ...playing, showsArtifact: !showsArtifact };
      await this.updateComplete;
      this.renderRoot.querySelector<HTMLElement>(showsArtifact ? 'agent-stream' : 'artifact-viewer')?.focus();
    };
    const dismiss = (event: Event): void => {
      keepInside(event);
      store.apply({ type: 'error-clear' });
    };
    return html`<agent-stream part="replay" message-actions="copy" exportparts=${STREAM_PARTS} ?hidden=${showsArtifact} .store=${store} .renderers=${this.session?.renderers} .dataRenderers=${this.session?.dataRenderers} @agent-error-clear=${dismiss} @agent-artifact-open=${flip}></agent-stream>${
      showsArtifact
        ? html`<artifact-viewer exit="back" exportparts=${PANEL_PARTS} .store=${store} .artifactScripts=${this.session?.artifactScripts} .sandboxSrc=${this.session?.sandboxSrc} @agent-artifact-edit=${keepInside} @agent-artifact-close=${flip}></artifact-viewer>`
        : nothing
    }`;
  }

  #renderFacts(): TemplateResult[] {
    const { t } = this;
    const { status, model, usage } = this.source?.getSnapshot() ?? {};
    const { firstToken, writing, outputTokens } = this.#recorder?.pace ?? {};
    const number = (value?: number, unit?: string): string =>
      value === undefined ? '–' : Math.round(value).toLocaleString(t.locale, unit ? { style: 'unit', unit } : {});
    const facts: [StringKey, string | undefined][] = [
      ['logStatus', status],
      ['logModel', model],
      ['logTokens', usage && `${number(usage.inputTokens)} / ${number(usage.outputTokens)}`],
      ['logFirstToken', number(firstToken, 'millisecond')],
      ['logSpeed', number(outputTokens && writing ? (outputTokens * 1000) / writing : undefined)],
    ];
    return facts.map(([key, value]) => html`<div><dt>${t(key)}</dt><dd>${value ?? '–'}</dd></div>`);
  }

  #renderState(): TemplateResult {
    const shared = this.source?.getSnapshot().state;
    const text = guard([shared], () => readable(JSON.stringify(shared ?? {})));
    return html`<pre class="state" role="region" tabindex="0" aria-label=${this.t('logState')}>${text}</pre>`;
  }

  #renderLog(): TemplateResult {
    const { t, until = Infinity, opened } = this;
    const all = this.#recorder?.entries ?? [];
    const found = all.filter((entry) => entry.id <= until && this.passes(entry));
    const shown = found.slice(-PAGE_LENGTH);
    const earlier = found.at(-PAGE_LENGTH - 1);
    const dropped = (all[0]?.id ?? 1) - 1;
    const flip = async (id: number, row: Element): Promise<void> => {
      const { top } = row.getBoundingClientRect();
      // An open entry must not slide out of the page.
      this.until ??= this.#recorder?.count;
      this.opened = id === opened ? undefined : id;
      await this.updateComplete;
      // The log grows upwards, and the row has to stay under the pointer.
      row.closest('.log')?.scrollBy(0, row.getBoundingClientRect().top - top);
    };
    const turnTo = (key: StringKey, id?: number): TemplateResult => {
      const turn = (): void => {
        this.until = id;
        const log = this.renderRoot.querySelector<HTMLElement>('.log');
        log?.focus();
        log?.scrollTo(0, 0);
      };
      return html`<button type="button" class="button" @click=${turn}>${t(key)}</button>`;
    };
    return html`<div part="log" class="log" role="region" tabindex="0" aria-label=${t('log')}>
        <div>
          ${earlier ? turnTo('logEarlier', earlier.id) : dropped ? html`<p class="empty">${t('logDropped', { count: dropped })}</p>` : nothing}
          ${shown.length ? nothing : html`<p class="empty">${t(all.length ? 'logNoMatch' : 'logEmpty')}</p>`}
          <ol role="list" dir="ltr">
            ${repeat(
              shown,
              (entry) => entry,
              (entry) =>
                guard([t, opened], () =>
                  renderEntry(entry, t, entry.id === opened, (event) => flip(entry.id, event.currentTarget as Element)),
                ),
            )}
          </ol>
        </div>
      </div>
      ${until < (this.#recorder?.count ?? 0) ? turnTo('logLatest') : nothing}`;
  }

  #attach(): void {
    const store = this.isConnected ? this.source : undefined;
    const { signal } = this.viewState;
    if (store === this.#recorder?.store && signal === this.#viewSignal) return;
    this.#viewSignal = signal;
    this.#recorder?.stop();
    this.until = this.opened = undefined;
    this.#recorder =
      store &&
      new Recorder(store, this, () => {
        if (!this.#recorder?.count) this.until = this.opened = undefined;
        if (this.#isRedrawDue) return;
        this.#isRedrawDue = true;
        setTimeout(() => {
          this.#isRedrawDue = false;
          this.requestUpdate();
        }, REDRAW_MS);
      });
  }

  #handleQuery({ currentTarget }: Event): void {
    const [search, filter] = (currentTarget as Element).children as unknown as [HTMLInputElement, HTMLSelectElement];
    this.passes = createMatcher(filter.value as keyof typeof FILTERS, search.value);
    this.until = undefined;
  }

  async #handleFile({ target }: Event): Promise<void> {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    input.value = '';
    try {
      if (file) this.replay(await file.text());
    } catch {
      this.hasBadFile = true;
    }
  }

  #endReplay(): void {
    this.playing?.controller.abort();
    this.playing = undefined;
    this.hasBadFile = false;
  }
}
