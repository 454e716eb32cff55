import { html, nothing, render } from 'lit';
import { fileNameFor } from '../../core/files/media-types.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { download } from '../../security/download.js';
import type { Code } from '../blocks/blocks.js';
import type { Fence } from '../../ui/element/markdown-context.js';
import { extras, loadFor } from '../extras.js';
import { Colouring } from './colouring.js';
import { Diagram } from './diagram.js';
import { create, setAttribute } from './dom.js';
import { extensionFor, languageIn } from './languages.js';
import { LineChunks } from './line-chunks.js';
import type { Surface, View } from './surface.js';

const UNCOLOURED = /^(?:|te?xt|plain(?:text)?|mermaid|output)$/;

export class CodeView implements View<Code> {
  readonly element = create('div', 'code-block');
  readonly #head = this.element.appendChild(create('div', 'code-head'));
  readonly #pre = this.element.appendChild(create('pre'));
  readonly #code = this.#pre.appendChild(create('code'));
  readonly #lines: LineChunks;

  #block?: Code;
  #info = '';
  #language = '';
  #isComplete = false;
  #remark?: StringKey;
  #colouring?: Colouring | 'asked';
  #diagram?: Diagram;
  #hosted?: { element: HTMLElement; fence?: Fence };

  constructor(private readonly surface: Surface) {
    this.#lines = new LineChunks(this.#code, surface);
    Object.assign(this.#pre, { tabIndex: 0, role: 'group' });
    surface.keepCurrent(this.element, () => {
      this.#pre.ariaLabel = surface.context.t('code');
      this.#drawHead();
      this.#drawHosted();
    });
  }

  get tip(): Element | undefined {
    return this.#lines.chunks.at(-1)?.element;
  }

  get #text(): string {
    return this.#block?.items.join('\n') ?? '';
  }

  update(block: Code): void {
    this.#block = block;
    this.#lines.update(block);
    if (block.language !== this.#info) this.#setLanguage(block.language);
    const wasComplete = this.#isComplete;
    this.#isComplete = !block.isOpen;
    if (!this.#drawHosted() && block.items.length) this.#enrich(block);
    if (this.#isComplete !== wasComplete) this.#drawHead();
  }

  #setLanguage(info: string): void {
    this.#info = info;
    const name = languageIn(info);
    this.#language = name.toLowerCase();
    setAttribute(this.#head, 'data-language', name || undefined);
    setAttribute(this.#code, 'class', name ? `language-${name}` : undefined);
  }

  #enrich(block: Code): void {
    if (this.#language === 'mermaid' && extras.mermaid) {
      this.#diagram ??= new Diagram(this.element, this.surface, () => this.#drawHead());
      this.#diagram.show(this.#isComplete ? this.#text : undefined);
    } else if (this.#colouring instanceof Colouring) {
      this.#colouring.update(block);
    } else if (!this.#colouring && !UNCOLOURED.test(this.#language)) {
      this.#colouring = 'asked';
      this.#startColouring().catch(this.#reportNoColour);
    }
  }

  async #startColouring(): Promise<void> {
    const retry = (): void => {
      this.#remark = undefined;
      this.#drawHead();
      this.#startColouring().catch(this.#reportNoColour);
    };
    const highlighterFor = await (extras.highlight && loadFor(extras.highlight, this.element, retry));
    const highlight = await highlighterFor?.(this.#language);
    if (!highlight || !this.#block) return;
    this.#colouring = new Colouring(this.#lines, highlight, this.#reportNoColour);
    this.#colouring.update(this.#block);
  }

  readonly #reportNoColour = (): void => {
    this.#remark = 'highlightFailed';
    this.#drawHead();
  };

  #drawHead(): void {
    const { t } = this.surface.context;
    const remark = this.#diagram?.hasFailed ? 'diagramFailed' : this.#remark;
    if (!this.#isComplete && !remark && !this.#head.firstChild) return;
    const save = (): void => download(`${this.#text}\n`, fileNameFor(`code.${extensionFor(this.#language)}`, ''));
    const tools = html`${this.#diagram?.renderTools()}${copyButton(t, () => this.#text)}${iconButton(t('download'), 'download', this.#diagram?.save ?? save)}`;
    render(
      html`${remark ? html`<span class="remark truncate">${t(remark)}</span>` : nothing}${this.#isComplete ? tools : nothing}`,
      this.#head,
    );
  }

  /** Lets the host's renderer for this language draw the block. Says whether there is one. */
  #drawHosted(): boolean {
    const { surface } = this;
    // Until the first line comes, the name of the language may be only half there.
    const isNamed = this.#isComplete || Boolean(this.#block?.items.length);
    const view = isNamed ? surface.context.fenceViewFor?.(this.#language) : undefined;
    if (!view && !this.#hosted) return false;
    const hosted = (this.#hosted ??= { element: this.element.appendChild(create('div', 'host-view')) });
    const [code, complete] = [this.#text, this.#isComplete];
    if (hosted.fence?.code !== code || hosted.fence.complete !== complete) {
      hosted.fence = { language: this.#language, code, complete };
    }
    const showSource = (): unknown => (this.element.classList.remove('hosted'), nothing);
    this.element.classList.add('hosted');
    const value = view ? view(hosted.fence, showSource) : showSource();
    surface.adoptHostView(hosted.element, render(value, hosted.element, { isConnected: surface.isConnected }));
    return Boolean(view);
  }
}
