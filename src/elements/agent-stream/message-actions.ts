import { html, type TemplateResult } from 'lit';
import { withoutMentionIds } from '../../core/mentions.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup, registered } from '../../core/registry/registry.js';
import type { Message } from '../../core/transcript.js';
import { withoutMarks } from '../../markdown/inline/provider-marks.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import type { IconName } from '../../ui/views/icons.js';
import { change, renderStepper, runAgain, stateKeyOf } from './editing-slot.js';
import { feedbackOf, renderExtras } from './extras-slot.js';
import type { MessageContext } from './message-context.js';

const textOfUserMessage = ({ parts }: Message): string =>
  parts.flatMap((part) => (part.type === 'text' && withoutMentionIds(part.text)) || []).join('\n\n');

function textOfAnswer(messages: readonly Message[]): string {
  const texts = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? [withoutMarks(part.text).trim()] : [])),
  );
  return texts.filter(Boolean).join('\n\n');
}

function registeredActions(message: Message, { host, session, markdown, viewState, alert }: MessageContext): unknown[] {
  if (message.role === 'system' || alert) return [];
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
  if (!isUser && !context.endsExchange && !context.endsAnswer) return [];
  const offers = (name: string): boolean => offered.includes(name) && !context.alert;
  const text = (): string => (isUser ? textOfUserMessage(message) : textOfAnswer(context.actions.answerOf(message)));
  const askFirst = {
    capture: true,
    handleEvent: (event: Event) => ask(host, 'agent-message-copy', { id, text: text() }) || event.stopPropagation(),
  };
  const feedback = feedbackOf(message, context);
  const thumb = (value: 'up' | 'down', name: StringKey, picture: IconName): TemplateResult => {
    const isPressed = feedback?.rating === value;
    return iconButton(t(name), picture, () => feedback?.rate(isPressed ? null : value), isPressed);
  };
  const again = isUser
    ? iconButton(t('editMessage'), 'edit', () =>
        change(message, context, { draft: text(), files: undefined }, '.editor textarea'),
      )
    : iconButton(
        t('regenerate'),
        'retry',
        (event?: Event) => isRepeatClick(event as Event) || runAgain(message, context),
      );
  // Under an answer that was stopped or failed, Retry has that place.
  const canRunAgain = isUser
    ? offers('edit')
    : offers('regenerate') && userMessage && context.endsExchange && !context.canRetry;
  const editing = lookup('services', 'editing');
  const prepare = (): unknown => prefetch(editing);
  return [
    offers('copy') &&
      (isUser ? parts.some(({ type }) => type === 'text') : context.endsAnswer) &&
      html`<span @click=${askFirst}>${copyButton(t, text, isUser ? 'copyMessage' : 'copy')}</span>`,
    canRunAgain && editing && html`<span class="again" @pointerenter=${prepare} @focusin=${prepare}>${again}</span>`,
    feedback && !isUser && [thumb('up', 'goodAnswer', 'thumbUp'), thumb('down', 'badAnswer', 'thumbDown')],
    ...registeredActions(message, context),
    context.versionCount > 1 && renderStepper(message, context),
    renderExtras('actions', message, context),
  ].filter(Boolean);
}
