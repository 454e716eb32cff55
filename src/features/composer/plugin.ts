import type { Services } from '../../toolkit/messages.js';
import { html, icon, nothing, StoreController } from '../../toolkit/ui.js';
import { Completion } from './completion/completion.js';
import { idLines, mentionsIn } from './completion/mention-ids.js';
import { applyCommand } from './completion/typed-command.js';
import { type Attachment, Composer, type Context, type Plugin } from './composer.js';
import { styles } from './composer.styles.js';
import { Dictation } from './dictation.js';
import { LongPaste } from './paste.js';
import { renderQueue } from './queue/queue-view.js';
import { QuoteButton } from './quote/quote-button.js';
import { asBlockQuote, renderQuotes } from './quote/quotes.js';
import './strings.js';
import { type Unsent, unsentOf } from './unsent.js';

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
        return { queued: queue.items, isHeld: queue.isHeld, quotes: quotes.items };
      },
    );
    composer.listen(window, ['storage', 'pageshow'], () => {
      this.#unsent.queue.refresh();
      host.requestUpdate();
    });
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
    return this.#unsent.quotes.items.length > 0;
  }

  compose(text: string): string {
    const { quotes, mentions } = this.#unsent;
    const quoted = quotes.items.map(asBlockQuote);
    // A command has to stay at the start.
    const blocks = text.startsWith('/') ? [text, ...quoted] : [...quoted, text];
    return [...blocks, idLines(mentionsIn(text, mentions.items))].filter(Boolean).join('\n\n');
  }

  send(text: string, { files }: { files: Attachment[] }): void {
    const { host, context, hasSession } = this.composer;
    if (!hasSession) return;
    const { session, viewState } = context;
    const { thread } = viewState;
    const { quotes, mentions, queue } = this.#unsent;
    this.#dictation.cancel();
    quotes.set([]);
    // A suggestion leaves the draft in place.
    mentions.set(mentionsIn(host.value, mentions.items));
    host.requestUpdate();
    // A command that runs in the page would drop the files.
    applyCommand(session, text, !files.length, (message) =>
      thread === viewState.thread ? queue.submit(message, files) : session.insertText(text),
    );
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

  renderControls(context: Context): unknown {
    return this.#dictation.renderButton(context);
  }

  /** During a run, Send has become Stop, and a touch keyboard's Enter adds a line. So queuing needs a button. */
  renderButtons({ session, viewState, t }: Context): unknown {
    const { host } = this.composer;
    const hasDraft = host.value.trim() || this.hasDraft || viewState.pendingFiles.tray.files.length;
    const showsStop = session.store.getSnapshot().running && session.status !== 'waiting_confirmation';
    if (!hasDraft || !showsStop || !/queue/i.test(session.whileRunning ?? '')) return nothing;
    return html`<button type="button" class="icon-button outlined enqueue" aria-label=${t('send')} title=${t('queueAdd')} @click=${() => host.submit()}>${icon('arrowUp')}</button>`;
  }

  get #unsent(): Unsent {
    return unsentOf(this.composer.context);
  }
}

export default {
  styles,
  create: (host, getContext) => new InputPlugin(new Composer(host, getContext)),
} satisfies Services['composerInput'];
