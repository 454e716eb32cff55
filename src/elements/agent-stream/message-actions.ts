import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { registered } from '../../core/registry/registry.js';
import type { Message } from '../../core/transcript.js';
import type { MessageState } from '../../session/view-state.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { onEscape, onSendKey } from '../../ui/element/keys.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { IconName } from '../../ui/views/icons.js';
import type { MessageContext } from './message-context.js';

/** By id and not by the store's key, so that it outlasts a look at another version or conversation. */
const stateKeyOf = ({ id, createdAt }: Message): string => `${id} ${createdAt}`;

export function stateOf(message: Message, { viewState }: MessageContext): MessageState | undefined {
  return viewState.thread.messages.get(stateKeyOf(message));
}

const textOfUserMessage = ({ parts }: Message): string =>
  parts.flatMap((part) => (part.type === 'text' && part.text) || []).join('\n\n');

function change(message: Message, context: MessageContext, fields: MessageState, focused?: string): void {
  const state = { ...stateOf(message, context), ...fields };
  context.viewState.thread.messages.set(stateKeyOf(message), state);
  context.redraw();
  if (focused) context.row.querySelector<HTMLElement>(focused)?.focus();
}

/** Sends the edit or asks for another answer, after a warning if that leaves an approved call behind. */
function runAgain(message: Message, context: MessageContext): void {
  const { draft, isAsking } = stateOf(message, context) ?? {};
  const { actions, userMessage } = context;
  if (draft?.trim() === '' && !message.parts.some(({ type }) => type === 'file')) return;
  if (!isAsking && userMessage && actions.hasApprovedAfter(userMessage))
    change(message, context, { isAsking: true }, '.leaving button');
  else if (draft === undefined ? actions.regenerate(message) : actions.edit(message, draft))
    change(message, context, { draft: undefined, isAsking: false });
}

function renderButtons(
  message: Message,
  context: MessageContext,
  label: StringKey,
  cancel: () => void,
): TemplateResult {
  const { t } = context.markdown;
  return html`<div class="buttons">
    <button type="button" class="button outlined" @click=${cancel}>${t('cancelEdit')}</button>
    <button type="button" class="button primary" @click=${(event: Event) => isRepeatClick(event) || runAgain(message, context)}>${t(label)}</button>
  </div>`;
}

export function renderWarning(message: Message, context: MessageContext): unknown {
  if (!stateOf(message, context)?.isAsking) return nothing;
  const warning = context.markdown.t('leavesApproved');
  const cancel = (): void => change(message, context, { isAsking: false }, '.editor textarea, .again button');
  return html`<div class="card leaving" role="alertdialog" aria-label=${warning} @keydown=${onEscape(cancel)}>
    ${warning}${renderButtons(message, context, 'goOn', cancel)}
  </div>`;
}

/** The field that stands in for a user message's text while that is being edited. */
export function renderEditor(message: Message, context: MessageContext): unknown {
  const state = stateOf(message, context);
  if (state?.draft === undefined) return nothing;
  const cancel = (): void => change(message, context, { draft: undefined, isAsking: false }, '.again button');
  return html`<div part="editor" class="editor" @keydown=${onEscape(cancel)}>
    <textarea dir="auto" aria-label=${context.markdown.t('editMessage')} .value=${live(state.draft)} @keydown=${onSendKey(() => runAgain(message, context))}
      @input=${({ target }: Event) => (state.draft = (target as HTMLTextAreaElement).value)}></textarea>
    ${state.isAsking ? nothing : renderButtons(message, context, 'sendEdit', cancel)}
  </div>`;
}

function renderStepper(
  message: Message,
  { markdown: { t }, version: position, versionCount: count, actions }: MessageContext,
): TemplateResult {
  const step = (by: number): (() => void) | undefined =>
    position + by >= 0 && position + by < count ? () => actions.selectVersion(message, position + by, by) : undefined;
  return html`<span part="versions" class="stepper" role="group" aria-label=${t('versionNumber', { position: position + 1, count })}>
    ${iconButton(t('previousVersion'), 'back', step(-1))}<span dir="ltr">${[position + 1, count].map((number) => number.toLocaleString(t.locale)).join(' / ')}</span>${iconButton(t('nextVersion'), 'chevron', step(1))}
  </span>`;
}

function registeredActions(message: Message, { host, session, markdown, viewState }: MessageContext): unknown[] {
  if (message.role === 'system') return [];
  return [...registered('messageActions')].map(([name, action]) => {
    const state = viewState.thread.stateOf(`action ${name} ${stateKeyOf(message)}`);
    return drawView(action, message, { host, session, t: markdown.t, state });
  });
}

/** The buttons under a user message or a finished answer. It is empty where there are none. */
export function actionsFor(message: Message, context: MessageContext): unknown[] {
  const { host, markdown, offered, userMessage } = context;
  const { t } = markdown;
  const { id, role, parts } = message;
  const isUser = role === 'user';
  const { draft, rating = null } = stateOf(message, context) ?? {};
  if (isUser ? draft !== undefined : !context.endsExchange && !context.endsAnswer) return [];
  const offers = (name: string): boolean => offered.includes(name) && !context.alert;
  const text = (): string => (isUser ? textOfUserMessage(message) : context.actions.answerText(message));
  const askFirst = {
    capture: true,
    handleEvent: (event: Event) => ask(host, 'agent-message-copy', { id, text: text() }) || event.stopPropagation(),
  };
  const thumb = (value: 'up' | 'down', name: StringKey, picture: IconName): TemplateResult => {
    const next = rating === value ? null : value;
    const rate = (): unknown =>
      ask(host, 'agent-feedback', { id, rating: next }) && change(message, context, { rating: next });
    return iconButton(t(name), picture, rate, rating === value);
  };
  const again = isUser
    ? iconButton(t('editMessage'), 'edit', () => change(message, context, { draft: text() }, '.editor textarea'))
    : iconButton(
        t('regenerate'),
        'retry',
        (event?: Event) => isRepeatClick(event as Event) || runAgain(message, context),
      );
  // Under an answer that was stopped or failed, Retry has that place.
  const canRunAgain = isUser
    ? offers('edit')
    : offers('regenerate') && userMessage && context.endsExchange && !context.canRetry;
  return [
    offers('copy') &&
      (isUser ? parts.some(({ type }) => type === 'text') : context.endsAnswer) &&
      html`<span @click=${askFirst}>${copyButton(t, text, isUser ? 'copyMessage' : 'copy')}</span>`,
    canRunAgain && html`<span class="again">${again}</span>`,
    offers('feedback') && !isUser && [thumb('up', 'goodAnswer', 'thumbUp'), thumb('down', 'badAnswer', 'thumbDown')],
    ...registeredActions(message, context),
    context.versionCount > 1 && renderStepper(message, context),
  ].filter(Boolean);
}
