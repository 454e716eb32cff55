import type { AgentStore } from '../../toolkit/core.js';
import type { HistoryHost, PersistOptions, SessionHistory } from '../../toolkit/history.js';
import { ThreadHistory } from './thread-history.js';

/** The conversations of a client that has no session: the one on show and the others, in storage or else in memory. */
export class Threads extends ThreadHistory {
  /** The host named the conversation, so its id stays whatever else changes. */
  isPinned = false;
  /** Called when whatever else the page holds of these conversations must go too. */
  onForget?: () => void;
  /** Counts the times that the user or the host switched to another conversation. */
  switches = 0;
  readonly #draft: HistoryHost['draft'];

  constructor(
    readonly client: HistoryHost['client'] & { readonly store: AgentStore; keeper?: SessionHistory['keeper'] },
    readonly options: PersistOptions,
  ) {
    const draft = { text: '' };
    super({
      store: client.store,
      client,
      options,
      draft,
      isPinned: () => this.isPinned,
      onSwitch: () => this.switches++,
      onForget: () => this.onForget?.(),
    });
    this.#draft = draft;
    client.keeper = this.keeper;
  }

  /** The unsent text of the conversation on show. All empty conversations share one. */
  get draft(): string {
    return this.#draft.text;
  }
  set draft(text: string) {
    const previous = this.draft;
    this.#draft.text = text;
    if (text !== previous) this.saveDraft(previous);
  }
}
