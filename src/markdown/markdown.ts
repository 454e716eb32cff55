import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Growth } from '../core/store/records.js';
import type { MarkdownContext } from '../ui/element/markdown-context.js';
import { DocumentView } from './view/document-view.js';

const syntaxOf = ({ limits, allowHtml, citationView }: MarkdownContext): string =>
  JSON.stringify([limits, Boolean(allowHtml), Boolean(citationView)]);

/** The characters that are drawn before the reader is asked, and again with each press. */
const STEP_LENGTH = 4_000_000;
/** A line is a node or more, however short, so it counts as this many characters more. */
const LINE_LENGTH = 16;

class Markdown extends AsyncDirective {
  #view?: DocumentView;
  #text = '';
  #growth?: Growth;
  #isStreaming = false;
  /** The end of the text, which is not drawn yet, and how much more may be. */
  #rest = '';
  #room = 0;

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
      this.#rest += delta;
      return this.#draw(view, isStreaming !== wasStreaming);
    }
    view?.surface.setConnected(false);
    this.#view = new DocumentView(context);
    this.#view.surface.setConnected(this.isConnected);
    [this.#rest, this.#room] = [text, STEP_LENGTH];
    return this.#draw(this.#view, true);
  }

  #draw(view: DocumentView, isDue = false): unknown {
    const rest = this.#rest;
    let end = 0;
    while (this.#room > 0 && end < rest.length) {
      const next = Math.min(rest.indexOf('\n', end) + 1 || rest.length, end + this.#room);
      this.#room -= next - end + (rest[next - 1] === '\n' ? LINE_LENGTH : 0);
      end = next;
    }
    if (end) this.#rest = rest.slice(end);
    if (end || isDue) view.append(end ? rest.slice(0, end) : '', this.#isStreaming);
    return html`${view.element}${this.#rest ? this.#renderRest(view) : nothing}`;
  }

  #renderRest(view: DocumentView): unknown {
    const { t } = view.surface.context;
    const total = this.#text.length;
    const showMore = (): void => {
      // The button may be about to go, and focus must not go with it.
      Object.assign(view.element, { tabIndex: -1 }).focus({ preventScroll: true });
      this.#room = STEP_LENGTH;
      this.setValue(this.#draw(view));
    };
    return html`<p><span class="muted">${t('showingPart', { shown: total - this.#rest.length, total })}</span> <button type="button" class="button outlined" @click=${showMore}>${t('showMore')}</button></p>`;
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
