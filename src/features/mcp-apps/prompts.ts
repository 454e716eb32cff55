// What an app may do only once the user has agreed. The question is ours, outside the app's frame.
import { keyed } from 'lit/directives/keyed.js';
import { ask } from '../../toolkit/content.js';
import { type Answer, lookup, type QuestionPart } from '../../toolkit/core.js';
import { drawView, isRepeatClick, type PartContext, revealInvisibles } from '../../toolkit/messages.js';
import { html, icon, nothing, type Translate } from '../../toolkit/ui.js';
import './strings.js';

export interface Prompt<T> {
  title(t: Translate): string;
  render(answer: (value: T) => void, context: PartContext): unknown;
}

const MAX_WAITING = 8;
/** An app can ask just as the user clicks, so a new question lets clicks through for this long. */
const FRESH_MS = 500;

/** One app's questions, one at a time. */
export class Prompts {
  #open?: { prompt: Prompt<unknown>; answer(value: unknown): void; isFresh: boolean };
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  /** `closed` withdraws them all. */
  constructor(
    private readonly closed: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  get isOpen(): boolean {
    return Boolean(this.#open);
  }

  /** `settled` may give the answer when its turn comes, so that nobody is asked. */
  async ask<T>(prompt: Prompt<T>, signal: AbortSignal, settled?: () => T | undefined): Promise<T> {
    if (this.#waiting >= MAX_WAITING) throw new Error('Too many requests are waiting for the user.');
    this.#waiting++;
    const answered = this.#last.then(() => settled?.() ?? this.#show(prompt, AbortSignal.any([signal, this.closed])));
    this.#last = answered.catch(() => undefined).then(() => this.#waiting--);
    return answered;
  }

  render(context: PartContext): unknown {
    const open = this.#open;
    const title = open?.prompt.title(context.t) ?? '';
    // With new elements for each question, a key that was meant for one cannot answer the next.
    const card =
      open &&
      keyed(
        open,
        html`<div class="card asking app-prompt" role="group" aria-label=${title} ?data-fresh=${open.isFresh}>
          <div class="head"><span class="status" data-status="waiting_confirmation">${icon('shield')}</span><bdi class="title">${revealInvisibles(title)}</bdi></div>
          <div class="body">${open.prompt.render(open.answer, context)}</div>
        </div>`,
      );
    return html`<span class="visually-hidden" role="status">${title}</span>${card ?? nothing}`;
  }

  #show<T>(prompt: Prompt<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const timer = setTimeout(() => {
      if (this.#open) this.#open.isFresh = false;
      this.onChange();
    }, FRESH_MS);
    return new Promise<T>((answer, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      this.#open = { prompt, answer, isFresh: true };
      this.onChange();
    }).finally(() => {
      clearTimeout(timer);
      this.#open = undefined;
      this.onChange();
    });
  }
}

const buttons = (t: Translate, answer: (agrees: boolean) => void, agree: unknown): unknown =>
  html`<div class="buttons"><button type="button" class="button outlined" @click=${() => answer(false)}>${t('dismiss')}</button>${agree}</div>`;

/** Answers a prompt about a request, unless the page cancels `agent-approval`. */
export const responderFor =
  (id: string, resolve: (answer: Answer) => void, { host }: PartContext) =>
  (answer: Answer): unknown =>
    ask(host, 'agent-approval', { id, answer }) && resolve(answer);

/** What a server asks during one of the app's calls. */
export const questionPrompt = (question: QuestionPart): Prompt<Answer> => ({
  title: (t) => question.from ?? t('question'),
  render(resolve, context) {
    const respond = responderFor(question.id, resolve, context);
    return drawView(lookup('services', 'answerForm'), question, {
      ...context,
      key: question.id,
      state: undefined,
      respond,
    });
  },
});

/** Blank space must not push a part of a message out of sight. */
const withoutGaps = (text: string): string => text.replace(/\n\s*\n/g, '\n\n').replace(/[^\S\n]{17,}/g, ' ');

export const messagePrompt = (text: string): Prompt<boolean> => ({
  title: (t) => t('appAsksMessage'),
  render: (answer, { t }) =>
    html`<p dir="auto">${revealInvisibles(withoutGaps(text))}</p>
      ${buttons(t, answer, html`<button type="button" class="button primary" @click=${(event: Event) => isRepeatClick(event) || answer(true)}>${t('appSend')}</button>`)}`,
});

/** The user follows a real link, so no window opens by script. */
export const linkPrompt = ({ href, host }: URL): Prompt<boolean> => ({
  title: (t) => t('appAsksLink'),
  render(answer, { t }) {
    const [, start, rest] = /^(\w+:\/*)(.*)/s.exec(href) ?? [];
    return html`<p dir="ltr" class="muted">${start}<b>${host}</b>${rest?.slice(host.length)}</p>
      ${buttons(t, answer, html`<a class="button primary" href=${href} target="_blank" rel="noopener noreferrer" @click=${() => setTimeout(answer, 0, true)}>${t('appOpenLink')}</a>`)}`;
  },
});
