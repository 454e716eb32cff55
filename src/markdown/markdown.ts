import { noChange } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Growth } from '../core/records.js';
import type { MarkdownContext } from './context.js';
import { DocumentView } from './view/document-view.js';

const syntaxOf = ({ limits, allowHtml, citationView }: MarkdownContext): string =>
  JSON.stringify([limits, Boolean(allowHtml), Boolean(citationView)]);

class Markdown extends AsyncDirective {
  #view?: DocumentView;
  #text = '';
  #growth?: Growth;
  #isStreaming = false;

  render(text: string, isStreaming: boolean, context: MarkdownContext, growth?: Growth): unknown {
    const view = this.#view;
    const hasNewContext = context !== view?.surface.context;
    const delta = this.#deltaTo(text, growth);
    const wasStreaming = this.#isStreaming;
    this.#text = text;
    this.#growth = growth;
    this.#isStreaming = isStreaming;

    if (view && delta !== undefined && !(hasNewContext && syntaxOf(context) !== syntaxOf(view.surface.context))) {
      if (hasNewContext) view.surface.setContext(context);
      if (delta || isStreaming !== wasStreaming) view.append(delta, isStreaming);
      return noChange;
    }
    view?.surface.setConnected(false);
    this.#view = new DocumentView(context);
    this.#view.surface.setConnected(this.isConnected);
    this.#view.append(text, isStreaming);
    return this.#view.element;
  }

  /** What has been added to the last text, or nothing if this is another. */
  #deltaTo(text: string, growth?: Growth): string | undefined {
    const last = this.#growth;
    if (growth && growth.deltas === last?.deltas && growth.count >= last.count)
      return growth.deltas.slice(last.count, growth.count).join('');
    // Comparing whole strings is many times faster than `startsWith`.
    return text.slice(0, this.#text.length) === this.#text ? text.slice(this.#text.length) : undefined;
  }

  protected override disconnected(): void {
    this.#view?.surface.setConnected(false);
  }

  protected override reconnected(): void {
    this.#view?.surface.setConnected(true);
  }
}

/** Draws Markdown. Given a text that starts with the last one, it reads and draws only what is new. */
export const markdown = directive(Markdown);
