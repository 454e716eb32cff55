import { html, nothing, render } from 'lit';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { fenceViewFor } from '../../ui/renderers/fence-views.js';
import type { Code } from '../blocks/blocks.js';
import { decodeEntities } from '../inline/entities.js';
import { create, setAttribute } from './dom.js';
import { LineChunks } from './line-chunks.js';
import type { CodeBox, CodeTools } from './rich.js';
import type { BlockView, Surface } from './surface.js';

/** The language in the first word of a fence, as in `ts`, `js:app.js`, `c{1,3}` or `{r}`. */
function languageIn(word: string): string {
  const plain = decodeEntities(word.slice(0, 100).replace(/\\(?=\W)/g, ''));
  return /^\{?\.?([^:,{}]*)/.exec(plain)?.[1] ?? '';
}

/** A code block's box and text. They show at once, at their final size, even if the tools have yet to load. */
export class CodeView implements BlockView<Code>, CodeBox {
  readonly element = create('div', 'code-block');
  readonly head = this.element.appendChild(create('div', 'code-head'));
  readonly pre = this.element.appendChild(create('pre'));
  readonly #code = this.pre.appendChild(create('code'));
  readonly lines: LineChunks;
  language = '';

  #block?: Code;
  #info?: string;
  #tools?: CodeTools;

  constructor(readonly surface: Surface) {
    this.lines = new LineChunks(this.#code, surface);
    Object.assign(this.pre, { tabIndex: 0, role: 'group', translate: false });
    surface.keepCurrent(this.element, () => {
      this.pre.ariaLabel = surface.context.t('code');
      if (this.#block) this.#refresh(this.#block);
    });
  }

  get tip(): Element | undefined {
    return this.lines.chunks.at(-1)?.element;
  }

  update(block: Code): void {
    this.#block = block;
    this.lines.update(block);
    if (block.language === this.#info) return this.#tools?.update(block);
    const name = languageIn((this.#info = block.language));
    this.language = name.toLowerCase();
    setAttribute(this.head, 'data-language', name || undefined);
    setAttribute(this.#code, 'class', name ? `language-${name}` : undefined);
    this.#refresh(block);
  }

  #refresh(block: Code): void {
    const loadable = lookup('services', 'richMarkdown');
    this.#tools ??= prefetch(loadable)?.attachCodeTools(this);
    if (this.#tools) return this.#tools.refresh(block);
    const { t, showsSource } = this.surface.context;
    this.element.classList.toggle('awaits-view', !showsSource && Boolean(fenceViewFor(this.language)));
    render(hasFailed(loadable) ? html`<span class="remark truncate">${t('loadFailed')}</span>` : nothing, this.head);
  }
}
