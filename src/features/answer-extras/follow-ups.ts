import { ask } from '../../toolkit/content.js';
import { lookup } from '../../toolkit/core.js';
import { type AnswerRow, drawView, isRepeatClick } from '../../toolkit/messages.js';
import { html, nothing, type View, type ViewContext } from '../../toolkit/ui.js';
import { readFollowUps, type Suggestion } from './read-follow-ups.js';
import './strings.js';
import { stateOf, wholeAnswer } from './whole-answer.js';

/** What the host's function has given for one answer, and the signal of the call. */
interface Asked {
  given?: Suggestion[];
  signal?: AbortSignal;
}

/** The names under which agents send suggestions for the next message. */
const NAMES = /^(follow.?up|suggested.?q|suggestions$)/i;

/** Data that the host draws is left to it. */
function fromAgent(row: AnswerRow): Suggestion[] {
  const isOurs = (name: string): boolean =>
    NAMES.test(name) && !(row.dataRenderers?.[name] ?? lookup('dataViews', name));
  const stored = wholeAnswer(row).parts.flatMap((part) =>
    part.type === 'data' && isOurs(part.name) ? [[part.name, part.data] as const] : [],
  );
  return readFollowUps([...stored, ...row.viewState.thread.custom].findLast(([name]) => isOurs(name))?.[1]);
}

/** A function is called again only if its call was aborted, because a framework passes a new one on each render. */
function fromHost(row: AnswerRow, { state, signal, redraw }: ViewContext): Suggestion[] {
  const { followUps, ownStore } = row;
  if (typeof followUps !== 'function') return readFollowUps(followUps);
  const asked: Asked = state;
  if (!asked.given && (asked.signal?.aborted ?? true) && !signal.aborted) {
    asked.signal = signal;
    const context = { messages: ownStore?.getSnapshot().messages ?? [], signal };
    void new Promise((resolve) => resolve(followUps(wholeAnswer(row), context)))
      .catch((thrown: unknown) => signal.aborted || console.error(thrown))
      .then((given) => {
        if (signal.aborted) return;
        asked.given = readFollowUps(given);
        redraw();
      });
  }
  return asked.given ?? [];
}

function send({ host, session }: AnswerRow, text: string): void {
  if (!ask(host, 'agent-send', { text, files: [] })) return;
  // The button is about to go. A chat passes focus on to its composer.
  host.renderRoot.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
  if (session instanceof HTMLElement && matchMedia('(pointer: fine)').matches) session.focus();
  void session?.send(text);
}

const view: View<AnswerRow> = {
  render(row, context) {
    const suggested = fromAgent(row);
    const shown = suggested.length ? suggested : fromHost(row, context);
    if (!shown.length) return nothing;
    return html`<div class="follow-ups" role="group" aria-label=${context.t('followUps')}>
      ${shown.map(
        ({ label, prompt }) =>
          html`<button part="follow-up" type="button" class="button outlined" dir="auto" title=${label === prompt ? nothing : prompt} @click=${(event: Event) => isRepeatClick(event) || send(row, prompt)}>${label}</button>`,
      )}
    </div>`;
  },
};

/** They follow the last answer, once that is complete and nothing in it waits for the user. */
export function renderFollowUps(row: AnswerRow): unknown {
  const { host, session, markdown, message, followUps, ownStore, isLast } = row;
  const isDue = isLast && message.status === 'completed' && ownStore?.getSnapshot().waiting.length === 0;
  if (!isDue || !followUps) return undefined;
  return drawView(view, row, { host, session, t: markdown.t, state: stateOf('follow-ups', row) });
}
