import { register } from '../../toolkit/core.js';
import type { Services } from '../../toolkit/messages.js';
import { html, icon, nothing, StoreController } from '../../toolkit/ui.js';
import { offeredByAgent } from './completion/choices.js';
import { Completion } from './completion/completion.js';
import { idLines, keepIds, mentionsIn } from './mention-ids.js';
import { findCommand } from './completion/typed-command.js';
import { type Attachment, Composer, type Context, type Plugin } from './composer.js';
import { styles } from './composer.styles.js';
import { Dictation } from './dictation.js';
import { LongPaste } from './paste.js';
import { renderQueue } from './queue/queue-view.js';
import { QuoteButton } from './quote/quote-button.js';
import { asBlockQuote, renderQuotes } from './quote/quotes.js';
import './strings.js';
import { type Unsent, unsentOf } from './unsent.js';

const joinBlocks = (...blocks: string[]): string => blocks.filter(Boolean).join('\n\n');

/** Gives a composer its commands and mentions, its queue, quotes, long pastes and dictation. */
class InputPlugin implements Plugin {
  readonly #completion: Completion;
  readonly #paste: LongPaste;
  readonly #dictation: Dictation;

  constructor(private readonly composer: Composer) {
    const { host } = composer;
    this.#completion = new Completion(composer);
    this.#paste = new LongPaste(composer);
    this.#dictation = new Dictation(composer);
    new QuoteButton(composer);
    new StoreController(
      host,
      () => composer.context.session.store,
      () => {
        const { queue, quotes } = this.#unsent;
        // An agent's commands may come while their list is open.
        const commands = offeredByAgent(composer.context.session).length;
        return { commands, queued: queue.items, isHeld: queue.isHeld, quotes: quotes.items };
      },
    );
    composer.listen(window, ['storage', 'pageshow'], () => {
      this.#unsent.queue.refresh();
      host.requestUpdate();
    });
    composer.listen(window, ['pagehide'], () => this.#moveChipsToDraft());
    const askToStay = (event: Event): void => event.preventDefault();
    host.addController({
      // A listener can keep a page out of the back-forward cache, so there is one only while there is something to lose.
      hostUpdated: () =>
        (host.isConnected && this.#unsent.queue.isUnsaved ? addEventListener : removeEventListener)(
          'beforeunload',
          askToStay,
        ),
      hostDisconnected: () => removeEventListener('beforeunload', askToStay),
    });
  }

  get hasDraft(): boolean {
    return this.#unsent.quotes.items.length + this.#paste.texts.length > 0;
  }

  compose(text: string): string {
    return this.#withIds(this.#withChips(text), text);
  }

  send(text: string, takeFiles: () => Attachment[]): void {
    const { host, context, hasSession } = this.composer;
    if (!hasSession) return;
    const { session, viewState } = context;
    const { thread } = viewState;
    const { mentions, queue } = this.#unsent;
    this.#dictation.cancel();
    findCommand(session, text, ({ run, prompt }, rest) => {
      if (thread !== viewState.thread) return session.insertText(text);
      const written = prompt ? `${prompt.trimEnd()}${rest && `\n\n${rest}`}` : text;
      const message = run ? this.#withIds(rest) : this.compose(written);
      // A suggestion leaves the draft in place.
      mentions.set(mentionsIn(host.value, mentions.items));
      host.requestUpdate();
      if (run) return run(message);
      this.#clearChips();
      queue.submit(message, takeFiles());
    });
  }

  attachPasted(text: string): void {
    this.#paste.attachPasted(text);
  }

  renderFileButton(file: Parameters<Plugin['renderFileButton']>[0]): unknown {
    return this.#paste.renderButton(file);
  }

  renderAbove(context: Context): unknown {
    const { composer } = this;
    const { queue, quotes } = this.#unsent;
    return [
      renderQueue(composer, queue),
      this.#dictation.renderError(context),
      renderQuotes(composer, quotes),
      this.#completion.render(context),
    ];
  }

  renderButtons(context: Context): unknown {
    return [this.#dictation.renderButton(context), this.#renderEnqueue(context)];
  }

  /** During a run, Send has become Stop, and a touch keyboard's Enter adds a line. So queuing needs a button. */
  #renderEnqueue({ session, viewState, t }: Context): unknown {
    const { host } = this.composer;
    const hasDraft = host.value.trim() || this.hasDraft || viewState.pendingFiles.tray.files.length;
    const showsStop = session.store.getSnapshot().running && session.status !== 'waiting_confirmation';
    if (!hasDraft || !showsStop || !this.#unsent.queue.isOn) return nothing;
    return html`<button type="button" class="icon-button outlined enqueue" aria-label=${t('send')} title=${t('queueAdd')} @click=${() => host.submit()}>${icon('arrowUp')}</button>`;
  }

  #withChips(text: string): string {
    const quoted = this.#unsent.quotes.items.map(asBlockQuote);
    // A command has to stay at the start.
    return joinBlocks(...(text.startsWith('/') ? [text, ...quoted] : [...quoted, text]), ...this.#paste.texts);
  }

  #withIds(message: string, typed = message): string {
    return joinBlocks(message, idLines(mentionsIn(typed, this.#unsent.mentions.items)));
  }

  #clearChips(): void {
    this.#unsent.quotes.set([]);
    this.#paste.clear();
  }

  /** The next page has the draft's text, but may never load this code. So quotes and pastes become part of that text. */
  #moveChipsToDraft(): void {
    const { host, context } = this.composer;
    if (!this.hasDraft || !context.viewState.draft.storage) return;
    host.value = this.#withChips(host.value);
    this.#clearChips();
  }

  get #unsent(): Unsent {
    return unsentOf(this.composer.context);
  }
}

register({ services: { mentions: { keepIds } } }, { fallback: true });

export default {
  styles,
  create: (host, getContext) => new InputPlugin(new Composer(host, getContext)),
} satisfies Services['composerInput'];
