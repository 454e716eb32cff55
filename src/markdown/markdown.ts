import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { onRegistryChange, registryRevision } from '../core/registry/changes.js';
import { hasFailed, prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import type { Growth } from '../core/store/records.js';
import type { MarkdownOptions } from '../ui/element/markdown-context.js';
import { loadFailure } from '../ui/views/when-loaded.js';
import type { Syntax } from './syntax.js';
import { DocumentView } from './view/document-view.js';

/** How many characters are drawn at first, and how many more with each press of `Show more`. */
const STEP_LENGTH = 4_000_000;
/** A line is a node or more, however short, so it counts as this many characters more. */
const LINE_LENGTH = 16;

/** What last drew each text that is being written, by its deltas. */
const growing = new WeakMap<Growth['deltas'], Markdown>();

class Markdown extends AsyncDirective {
  #view?: DocumentView;
  #text = '';
  #growth?: Growth;
  #isStreaming = false;
  /** Whether the view was last told that more is to come. */
  #isOpenEnded?: boolean;
  /** The end of the text, which is not drawn yet, and how many more characters may be. */
  #rest = '';
  #room = 0;
  #revision?: number;
  /** While the sanitiser loads, the text is drawn only up to its first `<`, so that no tag flashes as source. */
  #awaitsHtml = false;
  #failure: unknown = nothing;
  #unsubscribe?: () => void;

  render(text: string, isStreaming: boolean, context: MarkdownOptions, growth?: Growth, key?: string): unknown {
    let view = this.#view;
    const delta = this.#deltaTo(text, growth);
    const isStale = context !== view?.surface.context || this.#revision !== registryRevision();
    const syntax = !view || isStale ? this.#syntaxFor(context) : view.surface.syntax;

    if (view && delta !== undefined && (!isStale || this.#canKeep(view, syntax))) {
      view.surface.syntax.html = syntax.html;
      if (isStale) view.surface.redraw(context);
      this.#rest += delta;
    } else {
      view?.surface.setConnected(false);
      view = this.#view = new DocumentView(context, syntax);
      this.#setConnected(this.isConnected);
      [this.#rest, this.#room, this.#isOpenEnded] = [text, STEP_LENGTH, undefined];
    }
    view.surface.key = key;
    this.#text = text;
    this.#growth = growth;
    this.#isStreaming = isStreaming;
    if (growth && this.isConnected) growing.set(growth.deltas, this);
    return this.#draw(view);
  }

  grow(host: Element, growth: Growth): boolean {
    const surface = this.#view?.surface;
    if (surface?.context.host !== host) return false;
    this.setValue(this.render(growth.text, this.#isStreaming, surface.context, growth, surface.key));
    return true;
  }

  protected override disconnected(): void {
    // The store outlasts its views.
    if (this.#growth) growing.delete(this.#growth.deltas);
    this.#setConnected(false);
  }

  protected override reconnected(): void {
    this.#setConnected(true);
    this.#refresh();
  }

  #setConnected(isConnected: boolean): void {
    this.#view?.surface.setConnected(isConnected);
    this.#unsubscribe?.();
    if (isConnected) this.#unsubscribe = onRegistryChange(this.#refresh);
  }

  /** The host may skip this directive when it redraws, so the directive follows the registry itself. */
  readonly #refresh = (): void =>
    queueMicrotask(() => {
      const surface = this.#view?.surface;
      if (!surface || !this.isConnected || this.#revision === registryRevision()) return;
      this.setValue(this.render(this.#text, this.#isStreaming, surface.context, this.#growth, surface.key));
    });

  #syntaxFor({ limits, allowHtml, citationView, t }: MarkdownOptions): Syntax {
    const loadable = allowHtml ? lookup('services', 'rawHtml') : undefined;
    const rawHtml = prefetch(loadable);
    this.#revision = registryRevision();
    this.#awaitsHtml = Boolean(loadable) && !rawHtml && !hasFailed(loadable);
    this.#failure = hasFailed(loadable) ? loadFailure(loadable, t) : nothing;
    return { limits, html: rawHtml, hasCitations: Boolean(citationView) };
  }

  /** Whether the text that is drawn already would parse the same with another syntax. */
  #canKeep({ surface }: DocumentView, { limits, html, hasCitations }: Syntax): boolean {
    const old = surface.syntax;
    if (hasCitations !== old.hasCitations || JSON.stringify(limits) !== JSON.stringify(old.limits)) return false;
    return html === old.html || !this.#text.slice(0, this.#text.length - this.#rest.length).includes('<');
  }

  #draw(view: DocumentView): unknown {
    const rest = this.#rest;
    const tagStart = this.#awaitsHtml ? rest.indexOf('<') : -1;
    const last = tagStart < 0 ? rest.length : tagStart;
    let end = 0;
    while (this.#room > 0 && end < last) {
      const next = Math.min(rest.indexOf('\n', end) + 1 || last, last, end + this.#room);
      this.#room -= next - end + (rest[next - 1] === '\n' ? LINE_LENGTH : 0);
      end = next;
    }
    const isOpenEnded = this.#isStreaming || end === tagStart;
    if (end) this.#rest = rest.slice(end);
    if (end || isOpenEnded !== this.#isOpenEnded) view.append(rest.slice(0, end), isOpenEnded);
    this.#isOpenEnded = isOpenEnded;
    return html`${view.element}${end < last ? this.#renderRest(view) : this.#failure}`;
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

  /** What was appended to the last text, or nothing if this is a different text. */
  #deltaTo(text: string, growth?: Growth): string | undefined {
    const last = this.#growth;
    if (growth && growth.deltas === last?.deltas && growth.count >= last.count)
      return growth.deltas.slice(last.count, growth.count).join('');
    // Comparing whole strings is many times faster than `startsWith`.
    return text.slice(0, this.#text.length) === this.#text ? text.slice(this.#text.length) : undefined;
  }
}

/**
 * Draws Markdown. Given a text that starts with the last one, it parses and draws only what is new. `key` identifies
 * the text in its conversation.
 */
export const markdown = directive(Markdown);

/** Draws more of the text that is being written in an element, without its template. Says whether that text is there. */
export const growMarkdown = (host: Element, growth: Growth): boolean =>
  growing.get(growth.deltas)?.grow(host, growth) ?? false;
