import type { AgentStore } from '../../core/store/store.js';
import type { Part } from '../../core/transcript.js';
import { withoutMarks } from '../../markdown/inline/provider-marks.js';
import { viewStateOf } from '../../session/view-state.js';
import { sessionOf } from '../../ui/element/session-context.js';
import { titleOfCall } from '../../ui/renderers/tool-title.js';
import type { Translate } from '../../ui/strings/strings.js';

/** Long enough for a screen reader to take the text. After that it would only be met twice when browsing. */
const KEEP_MS = 3000;
/** A screen reader ignores what a live region holds when it first appears. */
const SETTLE_MS = 150;

/** The live region that tells a screen reader of replies, approvals and questions. An error is an alert of its own. */
export class Announcer {
  readonly element = Object.assign(document.createElement('div'), { className: 'visually-hidden', ariaLive: 'polite' });
  #store?: AgentStore;

  /** With `catchesUp`, it also tells what came before it first listened. */
  constructor(
    private readonly getTranslate: () => Translate,
    private catchesUp: boolean,
  ) {}

  listenTo(store: AgentStore | undefined): void {
    if (store === this.#store) return;
    if (this.#store) viewStateOf(this.#store).announcements?.listeners.delete(this.#announce);
    this.#store = store;
    const announcements = store && viewStateOf(store).announcements;
    if (!announcements) return;
    announcements.listeners.add(this.#announce);
    if (this.catchesUp)
      setTimeout(() => store === this.#store && this.#announce(announcements.takeMissed()), SETTLE_MS);
    else announcements.takeMissed();
    this.catchesUp = false;
  }

  readonly #announce = (parts: Part[]): void => {
    const t = this.getTranslate();
    const session = this.#store && sessionOf(this.#store);
    const sentences = parts.flatMap((part) => {
      if (part.type === 'tool') {
        const title = titleOfCall(part, t, session);
        return t(part.approval?.answeredByUser ? 'announceQuestion' : 'announceApproval', { title, message: title });
      }
      if (part.type === 'question')
        return part.from ? [part.from, part.message] : t('announceQuestion', { message: part.message ?? '' });
      return part.type === 'text' ? spoken(part.text) : [];
    });
    if (!sentences.length) return;
    const line = this.element.appendChild(
      Object.assign(document.createElement('p'), { textContent: sentences.join('\n') }),
    );
    setTimeout(() => line.remove(), KEEP_MS);
  };
}

/** Markdown without the marks and addresses that a voice would spell out. */
function spoken(markdown: string): string {
  return withoutMarks(markdown)
    .replace(/!?\[([^[\]]*)\]\([^\s()]{0,2000}\)/g, '$1')
    .replace(/^[#>]+ |\*\*|~~|`+/gm, '')
    .replace(/\|[ :|-]*/g, ' ')
    .trim();
}
