import type { AgentStore } from '../../core/store/store.js';
import type { Message } from '../../core/transcript.js';
import type { Translate } from '../../ui/strings/strings.js';
import { keyOf } from '../../core/store/records.js';
import { sessionOf } from '../../ui/element/session-context.js';
import { titleOfCall } from '../../ui/renderers/tool-title.js';

/** Long enough for a screen reader to take the text. After that it would only be met twice when browsing. */
const KEEP_MS = 3000;

export function textOfAnswer(messages: readonly Message[]): string {
  const texts = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? [part.text.trim()] : [])),
  );
  return texts.filter(Boolean).join('\n\n');
}

/** Tells a screen reader of each finished reply and each approval, once and whole. An error is an alert of its own. */
export class Announcer {
  readonly element = Object.assign(document.createElement('div'), { className: 'visually-hidden', ariaLive: 'polite' });
  #unsubscribe?: () => void;
  #store?: AgentStore;
  /** The parts of this turn that were already told. */
  #told = new Set<string | undefined>();

  constructor(private readonly getTranslate: () => Translate) {}

  /** It listens to events and not to state, so that restored history says nothing. */
  listenTo(store: AgentStore | undefined): void {
    if (store === this.#store) return;
    this.#unsubscribe?.();
    this.#store = store;
    if (store && !store.getSnapshot().running) this.#passOver(store);
    this.#unsubscribe = store?.onEvent((event) => {
      if (event.type === 'message') this.#told.clear();
      if (event.type === 'restore') this.#passOver(store);
      const isReplyOver = event.type === 'run-end' && event.status === 'completed';
      if (isReplyOver || (event.type === 'approval-request' && event.pauses)) this.#announce(store);
    });
  }

  /** A run may go on with a turn that was restored, and what stood there is no news. */
  #passOver(store: AgentStore): void {
    this.#told = new Set(store.getSnapshot().turn.flatMap(({ parts }) => parts.map(keyOf)));
  }

  #announce(store: AgentStore): void {
    const t = this.getTranslate();
    const parts = store
      .getSnapshot()
      .turn.flatMap(({ parts, status }) => (status === 'completed' || status === 'streaming' ? parts : []));
    const sentences = parts.flatMap((part) => {
      const isWaiting = 'status' in part && part.status === 'waiting_confirmation';
      if ((part.type !== 'text' && !isWaiting) || this.#told.has(keyOf(part))) return [];
      this.#told.add(keyOf(part));
      if (part.type === 'tool') return [t('announceApproval', { title: titleOfCall(part, t, sessionOf(store)) })];
      if (part.type === 'question') return [t('announceQuestion', { message: part.message ?? '' })];
      return part.type === 'text' ? [spoken(part.text)] : [];
    });
    if (!sentences.length) return;
    const line = this.element.appendChild(
      Object.assign(document.createElement('p'), { textContent: sentences.join('\n') }),
    );
    setTimeout(() => line.remove(), KEEP_MS);
  }
}

/** Markdown without the marks and addresses that a voice would spell out. */
function spoken(markdown: string): string {
  return markdown
    .replace(/\]\([^\s()]{0,2000}\)|!?\[|^[#>]+ |\*\*|~~|`+/gm, '')
    .replace(/\|[ :|-]*/g, ' ')
    .trim();
}
