import { noChange } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { MarkdownContext } from './context.js';
import { DocumentView } from './view/document-view.js';

const syntaxOf = ({ limits, allowHtml, citationView }: MarkdownContext): string =>
  JSON.stringify([limits, Boolean(allowHtml), Boolean(citationView)]);

class Markdown extends AsyncDirective {
  #view?: DocumentView;
  #text = '';
  #isStreaming = false;

  render(text: string, isStreaming: boolean, context: MarkdownContext): unknown {
    const view = this.#view;
    const hasNewContext = context !== view?.surface.context;
    // Comparing whole strings is many times faster than `startsWith`.
    const hasGrown = text.slice(0, this.#text.length) === this.#text;
    const delta = text.slice(this.#text.length);
    const wasStreaming = this.#isStreaming;
    this.#text = text;
    this.#isStreaming = isStreaming;

    if (view && hasGrown && !(hasNewContext && syntaxOf(context) !== syntaxOf(view.surface.context))) {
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

  protected override disconnected(): void {
    this.#view?.surface.setConnected(false);
  }

  protected override reconnected(): void {
    this.#view?.surface.setConnected(true);
  }
}

/** Draws Markdown. Given a text that starts with the last one, it reads and draws only what is new. */
export const markdown = directive(Markdown);
