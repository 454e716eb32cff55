import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { registryRevision } from '../../core/registry/changes.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { hasWords } from '../../core/store/records.js';
import { type Message, partsIn } from '../../core/transcript.js';
import { markdownStyles } from '../../markdown/markdown.styles.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { fireEvent } from '../../ui/element/events.js';
import { isFindKey } from '../../ui/element/keys.js';
import type { DataRenderers, MessageRenderers, Session, ToolRenderers } from '../../ui/element/session-context.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { isWaiting } from '../../ui/renderers/respond.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { cardStyles } from '../../ui/styles/card.styles.js';
import { streamingPartOf, latestWithOutput } from '../../ui/views/streaming-part.js';
import { icon } from '../../ui/views/icons.js';
import '../tool-call-card/define.js';
import { styles } from './agent-stream.styles.js';
import { Announcer } from './announcer.js';
import { partStyles } from './parts.styles.js';
import { SearchSlot } from './search-slot.js';
import { streamActions } from './stream-actions.js';
import { ThreadView } from './thread-view.js';
import { type Thread, threadOf } from './thread.js';

/** Whether a run is live and nothing else on show says so. */
function needsWorkingDot({ running, turn }: Thread): boolean {
  const streaming = streamingPartOf(latestWithOutput(turn));
  if (!running || (streaming && 'text' in streaming && hasWords(streaming))) return false;
  const isActive = (status: string): boolean =>
    status === 'running' || status === 'streaming' || status === 'waiting_confirmation';
  return !turn.some(({ parts }) => parts.some((part) => part.type === 'tool' && isActive(part.status)));
}

/**
 * The conversation: text, reasoning and cards in the order they arrived. Given a height, it scrolls and follows.
 * @tag agent-stream
 * @csspart scroller - The region that scrolls.
 * @csspart message - Any message.
 * @csspart user-message - A message from the user.
 * @csspart assistant-message - A message from the agent.
 * @csspart system-message - A system message.
 * @csspart bubble - The text of a user's message.
 * @csspart text - The text of an answer.
 * @csspart reasoning - Reasoning, when open.
 * @csspart tool-call - A `tool-call-card`.
 * @csspart subagent - The conversation of a subagent, under its call.
 * @csspart speaker - The name of an agent that takes over.
 * @csspart task - A `task-panel`.
 * @csspart question - The card of a question.
 * @csspart buttons - The buttons of a question.
 * @csspart decide-all - The row with Deny all and Approve all.
 * @csspart artifact - The card of an artifact.
 * @csspart file - A file or an image.
 * @csspart citation - The pill of a citation.
 * @csspart sources - The list of sources, when open.
 * @csspart changed-files - The files that an answer has changed.
 * @csspart actions - The row under a user message or an answer.
 * @csspart usage - The tokens of an answer.
 * @csspart comment - The comment on a rating.
 * @csspart follow-up - One suggestion after the last answer.
 * @csspart versions - The stepper between versions.
 * @csspart editor - The box in which a user message is edited.
 * @csspart search - The search of a long thread, or its button.
 * @csspart error - The notice of a failed run.
 * @csspart scroll-button - Scroll to latest.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered an approval or a question. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string }>} agent-message-copy - The user pressed Copy under a message. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string; files?: readonly Attachment[] }>} agent-message-edit - The user sent an edited message. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-regenerate - The user asked for another answer. Cancelable.
 * @fires {CustomEvent<{ id: string; position: number }>} agent-version-select - The user stepped to another version. Cancelable.
 * @fires {CustomEvent<{ id: string; rating: 'up' | 'down' | null; comment?: string }>} agent-feedback - The user rated an answer, took that back, or sent a comment. Cancelable.
 * @fires {CustomEvent<{ text: string; files: Attachment[] }>} agent-send - The user chose a follow-up. Cancelable.
 * @fires {CustomEvent<null>} agent-retry - The user pressed Retry. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-cancel - The user pressed Cancel task. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-retry - The user pressed Retry task. Cancelable.
 * @fires {CustomEvent<null>} agent-error-clear - The user dismissed the error. Cancelable.
 * @fires {CustomEvent<{ id: string; version: number }>} agent-artifact-open - The user chose an artifact's card.
 * @fires {CustomEvent<null>} agent-sources-open - The user pressed All sources.
 */
export class AgentStream extends AgentElement {
  static override styles = [baseStyles, cardStyles, markdownStyles, styles, partStyles];

  /** The messages to show. With them, the stream needs no store. Give a changed message as a new object. */
  @property({ attribute: false }) messages?: readonly Message[];
  /** Your own views of tool calls by name, in place of the session's. */
  @property({ attribute: false }) renderers?: ToolRenderers;
  /** Your own views of data parts by name, in place of the session's. */
  @property({ attribute: false }) dataRenderers?: DataRenderers;
  /** Your own `avatar`, `actions` and `footer` for each answer, in place of the session's. */
  @property({ attribute: false }) messageRenderers?: MessageRenderers;
  /** Ends each answer's sources with a button that fires `agent-sources-open`, for a page that has a sidebar. */
  @property({ attribute: 'with-all-sources', type: Boolean }) withAllSources = false;
  /** Which of `copy`, `edit`, `regenerate` and `feedback` to offer, in place of the session's. With no session: `copy`. */
  @property({ attribute: 'message-actions' }) messageActions?: string;

  /** It stood in the page before it was defined, so a reply may have ended with nobody to announce it. */
  readonly #isLate = this.isConnected;
  #announcer?: Announcer;
  #thread: Thread = threadOf([]);
  readonly #view = new ThreadView(this);
  readonly #search = new SearchSlot(this, this.#view);
  readonly #stored = new StoreController(
    this,
    () => (this.messages ? undefined : this.source),
    (store) => ({ thread: store.getSnapshot() }),
    (store) => !this.isUpdatePending && !this.#search.isOpen && this.#view.grow(store.getSnapshot()),
  );

  readonly #actions = streamActions(this, this.#view, () => ({
    session: this.session,
    ownSession: this.#ownSession,
    store: this.source,
  }));

  constructor() {
    super();
    this.addEventListener(
      'keydown',
      (event) =>
        isFindKey(event) &&
        !this.shadowRoot?.activeElement?.matches('.search input') &&
        this.openSearch() &&
        event.preventDefault(),
    );
  }

  /** The session, unless the messages on show are the host's. */
  get #ownSession(): Session | undefined {
    return this.messages ? undefined : this.session;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#announcer?.listenTo(undefined);
  }

  /** Goes to the end of the conversation and follows it from there. */
  scrollToLatest(): void {
    this.#view.follow.resume();
  }

  /** Opens the search of a long thread, and says whether it did. A short one is left to the browser's find. */
  openSearch(): boolean {
    return this.#search.open();
  }

  protected override firstUpdated(): void {
    this.#view.follow.attach(this.renderRoot.querySelector('.scroller') as HTMLElement);
  }

  protected override updated(): void {
    const { source: store, session, viewState, markdownContext: markdown } = this;
    const renderers = this.renderers ?? session?.renderers;
    const dataRenderers = this.dataRenderers ?? session?.dataRenderers;
    // It is there by the time that the first part arrives.
    if (renderers ?? dataRenderers) prefetch(lookup('services', 'hostView'));
    this.#actions.openSources = this.withAllSources ? () => fireEvent(this, 'agent-sources-open', null) : undefined;
    const own = this.#ownSession;
    const names = this.messageActions ?? session?.messageActions ?? (own ? 'copy edit regenerate' : 'copy');
    this.#view.show(this.#thread, own?.threads, {
      host: this,
      session,
      revision: registryRevision(),
      store,
      viewState,
      markdown,
      renderers,
      dataRenderers,
      messageRenderers: this.messageRenderers ?? session?.messageRenderers,
      followUps: own?.followUps,
      showsUsage: Boolean(session?.showUsage || session?.models?.length),
      ownStore: this.messages ? undefined : store,
      actions: this.#actions,
      offered: `${names.toLowerCase()} ${session?.feedback ? 'feedback' : ''}`,
    });
    this.#announcer?.listenTo(this.messages || !this.isConnected ? undefined : store);
  }

  protected override render(): TemplateResult {
    const { t } = this;
    this.#thread = this.#stored.value?.thread ?? threadOf(this.messages ?? []);
    if (this.#thread.turn.at(-1) !== this.#view.thread.turn.at(-1)) this.#view.follow.noteNews();
    const { follow, messages } = this.#view;
    this.#announcer ??= new Announcer(() => this.t, this.#isLate);
    const label = t('scrollToLatest');
    const { turn, waiting = partsIn(turn).filter(isWaiting) } = this.#thread;
    // Until it has loaded, or if it cannot, each card has its own buttons.
    const decideAll = waiting.length > 1 && prefetch(lookup('services', 'decideAll'));
    return html`<div class="column">${this.#search.render(this.#thread, this.markdownOptions, this.viewState)}<div class="frame"><div part="scroller" class="scroller" role="region" tabindex="0" aria-label=${t('conversation')}>
        <div class="thread">
          ${messages.list.element}
          ${decideAll ? drawView(decideAll, waiting, { host: this, t }) : nothing}
          ${needsWorkingDot(this.#thread) ? html`<div class="working" role="img" aria-label=${t('working')}></div>` : nothing}
        </div>
      </div></div>
      ${
        follow.isAway
          ? html`<button part="scroll-button" type="button" class="icon-button latest ${follow.hasNews ? 'news' : ''}" aria-label=${label} title=${label} @click=${this.#actions.scrollToLatest}>${icon('arrowDown')}</button>`
          : nothing
      }
      ${this.#announcer.element}</div>`;
  }
}
