import { html, nothing, render } from 'lit';
import { fileNameFor } from '../../core/files/file-names.js';
import { lookup } from '../../core/registry/registry.js';
import { download } from '../../security/download.js';
import { LoadRequest } from '../../ui/renderers/load-request.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { Code } from '../blocks/blocks.js';
import type { CodeBox, CodeTools } from '../view/rich.js';
import { styles } from './code-tools.styles.js';
import type { Colouring } from './colouring.js';
import { extensionFor } from './extensions.js';
import { FenceSlot } from './fence-slot.js';

const UNCOLOURED = /^(?:|te?xt|plain(?:text)?|mermaid|output)$/;

const loadColouring = (): Promise<typeof import('./colouring.js')> => import('./colouring.js');

class Tools implements CodeTools {
  readonly #slot: FenceSlot;
  readonly #requests = [new LoadRequest(), new LoadRequest(), new LoadRequest()] as const;
  #colouring?: Colouring;
  #hasColouringFailed = false;
  #block?: Code;
  /** What the last refresh saw. Until its first line comes, a block's language may be only half there. */
  #isComplete = false;
  #hasLines = false;
  /** The lines that can no longer change, joined, so that a token does not cost the whole block. */
  #fixedText = '';
  #fixedLines = 0;

  constructor(private readonly box: CodeBox) {
    this.#slot = new FenceSlot(box);
    adoptStyles(box.surface.context.host, styles);
  }

  update(block: Code): void {
    if (block.isOpen === this.#isComplete || block.items.length > 0 !== this.#hasLines) return this.refresh(block);
    this.#block = block;
    this.#drawBody(block);
  }

  refresh(block: Code): void {
    this.#block = block;
    this.#isComplete = !block.isOpen;
    this.#hasLines = block.items.length > 0;
    const { language } = this.box;
    // A diagram is drawn only once it is whole.
    this.#slot.choose(
      this.#isComplete || this.#hasLines ? language : undefined,
      this.#isComplete || language !== 'mermaid',
    );
    if (this.#hasLines && !this.#slot.isClaimed && !UNCOLOURED.test(language)) this.#startColouring();
    this.#drawBody(block);
    this.#drawHead();
  }

  get #text(): string {
    const { items = [], fixed = 0 } = this.#block ?? {};
    while (this.#fixedLines < fixed) this.#fixedText += `${items[this.#fixedLines++]}\n`;
    return this.#fixedText + items.slice(this.#fixedLines).join('\n');
  }

  #drawBody(block: Code): void {
    if (!this.#slot.isClaimed) return this.#colouring?.update(block);
    this.#slot.draw({ language: this.box.language, code: this.#text, complete: this.#isComplete }, block.line);
  }

  #startColouring(): void {
    if (this.#colouring) return;
    const [forHighlight, forGrammar, forColouring] = this.#requests;
    const service = lookup('services', 'highlight');
    const grammar = forGrammar.get(forHighlight.get(service)?.grammarFor(this.box.language));
    const colouring = forColouring.get(service && loadColouring);
    this.#hasColouringFailed = this.#requests.some(({ hasFailed }) => hasFailed);
    if (!grammar || !colouring) return;
    this.#colouring = new colouring.Colouring(this.box.lines, grammar.createHighlighter(), () => {
      this.#hasColouringFailed = true;
      this.#drawHead();
    });
  }

  #drawHead(): void {
    const { head, language, surface } = this.box;
    const { t } = surface.context;
    const missing = language === 'mermaid' ? 'diagramFailed' : 'loadFailed';
    const remark = this.#slot.hasFailed ? missing : this.#hasColouringFailed && 'highlightFailed';
    if (!this.#isComplete && !remark && !head.firstChild) return;
    const save = (): void => download(`${this.#text}\n`, fileNameFor(`code.${extensionFor(language)}`, ''));
    const buttons = html`${copyButton(t, () => this.#text)}${iconButton(t('download'), 'download', save)}`;
    render(
      html`${remark ? html`<span class="remark truncate">${t(remark)}</span>` : nothing}${this.#isComplete ? buttons : nothing}`,
      head,
    );
  }
}

export const attachCodeTools = (box: CodeBox): CodeTools => new Tools(box);
