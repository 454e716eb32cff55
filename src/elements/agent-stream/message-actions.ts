import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { registered } from '../../core/registry/registry.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { Message } from '../../core/transcript.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { IconName } from '../../ui/views/icons.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { onEscape, onSendKey } from '../../ui/element/keys.js';
import type { MessageState } from '../../session/view-state.js';
import type { MessageView } from './view-context.js';

/** By id and not by the store's key, so that it outlasts a look at another version or conversation. */
const stateKeyOf = ({ id, createdAt }: Message): string => `${id} ${createdAt}`;

export function stateOf(message: Message, { viewState }: MessageView): MessageState | undefined {
  return viewState.thread.messages.get(stateKeyOf(message));
}

const textOfQuestion = ({ parts }: Message): string =>
  parts.flatMap((part) => (part.type === 'text' && part.text) || []).join('\n\n');

function change(message: Message, view: MessageView, fields: MessageState, focused?: string): void {
  const state = { ...stateOf(message, view), ...fields };
  view.viewState.thread.messages.set(stateKeyOf(message), state);
  view.redraw();
  if (focused) view.row.querySelector<HTMLElement>(focused)?.focus();
}

/** Sends the edit or asks for another answer, once the user knows what that leaves behind. */
function runAgain(message: Message, view: MessageView): void {
  const { draft, isAsking } = stateOf(message, view) ?? {};
  const { actions, question } = view;
  if (draft?.trim() === '' && !message.parts.some(({ type }) => type === 'file')) return;
  if (!isAsking && question && actions.leavesApproved(question))
    change(message, view, { isAsking: true }, '.leaving button');
  else if (draft === undefined ? actions.regenerate(message) : actions.edit(message, draft))
    change(message, view, { draft: undefined, isAsking: false });
}

function renderButtons(message: Message, view: MessageView, label: StringKey, cancel: () => void): TemplateResult {
  const { t } = view.markdown;
  return html`<div class="buttons">
    <button type="button" class="button outlined" @click=${cancel}>${t('cancelEdit')}</button>
    <button type="button" class="button primary" @click=${(event: Event) => isRepeatClick(event) || runAgain(message, view)}>${t(label)}</button>
  </div>`;
}

export function renderWarning(message: Message, view: MessageView): unknown {
  if (!stateOf(message, view)?.isAsking) return nothing;
  const warning = view.markdown.t('leavesApproved');
  const cancel = (): void => change(message, view, { isAsking: false }, '.editor textarea, .again button');
  return html`<div class="card leaving" role="alertdialog" aria-label=${warning} @keydown=${onEscape(cancel)}>
    ${warning}${renderButtons(message, view, 'goOn', cancel)}
  </div>`;
}

/** The field that stands in for a question's text while that is being edited. */
export function renderEditor(message: Message, view: MessageView): unknown {
  const state = stateOf(message, view);
  if (state?.draft === undefined) return nothing;
  const cancel = (): void => change(message, view, { draft: undefined, isAsking: false }, '.again button');
  return html`<div part="editor" class="editor" @keydown=${onEscape(cancel)}>
    <textarea dir="auto" aria-label=${view.markdown.t('editMessage')} .value=${live(state.draft)} @keydown=${onSendKey(() => runAgain(message, view))}
      @input=${({ target }: Event) => (state.draft = (target as HTMLTextAreaElement).value)}></textarea>
    ${state.isAsking ? nothing : renderButtons(message, view, 'sendEdit', cancel)}
  </div>`;
}

function renderStepper(message: Message, { markdown: { t }, position, count, actions }: MessageView): TemplateResult {
  const step = (by: number): (() => void) | undefined =>
    position + by >= 0 && position + by < count ? () => actions.selectVersion(message, position + by, by) : undefined;
  return html`<span part="versions" class="stepper" role="group" aria-label=${t('versionNumber', { position: position + 1, count })}>
    ${iconButton(t('previousVersion'), 'back', step(-1))}<span dir="ltr">${[position + 1, count].map((number) => number.toLocaleString(t.locale)).join(' / ')}</span>${iconButton(t('nextVersion'), 'chevron', step(1))}
  </span>`;
}

function registeredActions(message: Message, { host, session, markdown, viewState }: MessageView): unknown[] {
  if (message.role === 'system') return [];
  return [...registered('messageActions')].map(([name, action]) => {
    const state = viewState.thread.stateOf(`action ${name} ${stateKeyOf(message)}`);
    return drawView(action, message, { host, session, t: markdown.t, state });
  });
}

/** The buttons under a question or a finished answer. It is empty where there are none. */
export function actionsFor(message: Message, view: MessageView): unknown[] {
  const { host, markdown, offered, question } = view;
  const { t } = markdown;
  const { id, role, parts } = message;
  const isQuestion = role === 'user';
  const { draft, rating = null } = stateOf(message, view) ?? {};
  if (isQuestion ? draft !== undefined : !view.endsExchange && !view.endsAnswer) return [];
  const offers = (name: string): boolean => offered.includes(name) && !view.alert;
  const text = (): string => (isQuestion ? textOfQuestion(message) : view.actions.answerText(message));
  const askFirst = {
    capture: true,
    handleEvent: (event: Event) => ask(host, 'agent-message-copy', { id, text: text() }) || event.stopPropagation(),
  };
  const thumb = (value: 'up' | 'down', name: StringKey, picture: IconName): TemplateResult => {
    const next = rating === value ? null : value;
    const rate = (): unknown =>
      ask(host, 'agent-feedback', { id, rating: next }) && change(message, view, { rating: next });
    return iconButton(t(name), picture, rate, rating === value);
  };
  const again = isQuestion
    ? iconButton(t('editMessage'), 'edit', () => change(message, view, { draft: text() }, '.editor textarea'))
    : iconButton(t('regenerate'), 'retry', (event?: Event) => isRepeatClick(event as Event) || runAgain(message, view));
  // Under an answer that was stopped or failed, Retry has that place.
  const canRunAgain = isQuestion
    ? offers('edit')
    : offers('regenerate') && question && view.endsExchange && !view.canRetry;
  return [
    offers('copy') &&
      (isQuestion ? parts.some(({ type }) => type === 'text') : view.endsAnswer) &&
      html`<span @click=${askFirst}>${copyButton(t, text, isQuestion ? 'copyMessage' : 'copy')}</span>`,
    canRunAgain && html`<span class="again">${again}</span>`,
    offers('feedback') &&
      !isQuestion && [thumb('up', 'goodAnswer', 'thumbUp'), thumb('down', 'badAnswer', 'thumbDown')],
    ...registeredActions(message, view),
    view.count > 1 && renderStepper(message, view),
  ].filter(Boolean);
}
