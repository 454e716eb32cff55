import { html, nothing, type TemplateResult } from 'lit';
import { type Answer, type ToolPart, withoutUndefined } from '../../toolkit/core.js';
import { allowsDecision, isRepeatClick, type PartContext, revealInvisibles } from '../../toolkit/messages.js';
import type { StringKey } from '../../toolkit/ui.js';
import { focusInCard } from './form-view.js';
import './strings.js';

export interface DecisionOptions {
  /** Names the request in the view state. */
  key: string;
  approval?: ToolPart['approval'];
  isExpired: boolean;
  isAnswered?: boolean;
  /** In place of a plain approval, or `false` where there is none to give. `option` is the id of a choice. */
  approve?: false | ((event: Event, option?: string) => void);
  /** The server's own choices, in place of Deny and Approve. */
  choices?: NonNullable<ToolPart['approval']>['options'];
  /** A quiet button before the others. */
  extra?: [label: string, act: (event: Event) => void];
}

const rankOf = ({ approved, always }: { approved: boolean; always?: boolean }): number =>
  (approved ? 2 : 0) + (always ? 0 : 1);

export const replyKeyOf = (key: string): string => `${key}:reply`;

/** A denial, or an answer in place of the tool's, with what the user has typed for it. */
export function typedAnswer(
  { viewState: { thread } }: PartContext,
  key: string,
  isDenial: boolean,
): Answer | undefined {
  const text = thread.reasons.get(isDenial ? key : replyKeyOf(key))?.trim();
  if (isDenial) return text ? { approved: false, reason: text } : { approved: false };
  return text ? { answer: text } : undefined;
}

/** The buttons for the decisions that a request allows. One that has expired has only Dismiss. */
export function decisionButtons(context: PartContext, options: DecisionOptions): TemplateResult {
  const { t, viewState, respond, redraw } = context;
  const { key, approval, extra, choices, approve = () => respond({ approved: true }) } = options;
  const { reasons } = viewState.thread;
  const button = (label: unknown, act: (event: Event) => void, look = ''): TemplateResult =>
    html`<button type="button" class="button ${look}" ?disabled=${options.isAnswered} @click=${(event: Event) => isRepeatClick(event) || act(event)}>${label}</button>`;
  if (options.isExpired) {
    return html`<p class="muted">${t('expired')}</p><div class="buttons">${button(t('dismiss'), () => respond({ canceled: true }), 'outlined')}</div>`;
  }
  const sender =
    (isDenial: boolean, option?: string) =>
    (event: Event): void => {
      event.preventDefault();
      const typed = typedAnswer(context, key, isDenial);
      if (typed) respond(withoutUndefined({ ...typed, option }));
      else focusInCard(event, '.reply');
    };
  /** A link, or the field that it opens. */
  const linkOrField = (isDenial: boolean, link: StringKey, label: StringKey): { link?: unknown; field?: unknown } => {
    if (!allowsDecision(approval, isDenial ? 'deny' : 'respond')) return {};
    const [id, kind] = isDenial ? [key, 'reason'] : [replyKeyOf(key), 'reply'];
    const open = (event: Event): void => {
      reasons.set(id, '');
      redraw();
      focusInCard(event, `.${kind}`);
    };
    const keep = ({ target }: Event): unknown => reasons.set(id, (target as HTMLInputElement).value);
    return reasons.has(id)
      ? {
          field: html`<form @submit=${sender(isDenial)}><div class="field"><label for=${id}>${t(label)}</label><input id=${id} class=${kind} dir="auto" autocomplete="off" .value=${reasons.get(id)} @input=${keep} /></div></form>`,
        }
      : {
          link: html`<button type="button" class="link" ?disabled=${options.isAnswered} @click=${open}>${t(link)}</button>`,
        };
  };
  const reason = linkOrField(true, 'addReason', 'reason');
  const reply = linkOrField(false, 'respondInstead', 'answer');
  // Those that deny come first and the plain approval last, where Deny and Approve stand.
  const offered = choices
    ?.slice()
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((choice) =>
      button(
        html`<bdi>${revealInvisibles(choice.label)}</bdi>`,
        choice.approved ? (event) => approve && approve(event, choice.id) : sender(true, choice.id),
        rankOf(choice) > 2 ? 'primary' : 'outlined',
      ),
    );
  const deny = allowsDecision(approval, 'deny') && button(t('deny'), sender(true), 'outlined');
  return html`${reason.field}${reply.field}
    <div class="foot">
      ${reason.link}${reply.link}
      <div class="buttons" part="buttons">
        ${extra && button(...extra)}${offered ?? (deny || nothing)}${reply.field && button(t('submit'), sender(false), 'outlined')}${approve && !offered ? button(t('approve'), approve, 'primary') : nothing}
      </div>
    </div>`;
}
