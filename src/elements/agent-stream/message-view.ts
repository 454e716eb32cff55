import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentError } from '../../core/errors.js';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { keyOf } from '../../core/store/records.js';
import { isReplay } from '../../core/store/tap.js';
import { holdsWaiting, type Message, type Part } from '../../core/transcript.js';
import { isRepeatClick } from '../../ui/element/events.js';
import type { FileRefusal } from '../../ui/renderers/message-services.js';
import { errorText, formatDuration, humanise } from '../../ui/strings/format.js';
import { toggle, viewKeyAt } from '../../ui/views/disclosure.js';
import { foldedSection } from '../../ui/views/fold.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { streamingPartOf } from '../../ui/views/streaming-part.js';
import { withCallsFolded } from './call-folds.js';
import { renderChangedFiles } from './changed-files-slot.js';
import { renderEditor, renderWarning } from './editing-slot.js';
import { renderExtras } from './extras-slot.js';
import { actionsFor } from './message-actions.js';
import type { MessageContext } from './message-context.js';
import { renderPart } from './part-views.js';
import { renderSources } from './sources-slot.js';
import { isLongRun } from './thread.js';

/** A message with more parts or text than this shows its earlier parts on request. */
const MAX_PARTS = 1000;
/** The same for a long run, until its list has loaded. */
const MAX_PARTS_AT_FIRST = 300;
const MAX_TEXT_LENGTH = 4_000_000;

function retryButton({ markdown: { t }, actions, store }: MessageContext, look: string): TemplateResult {
  return html`<button type="button" class="button ${look}" ?disabled=${isReplay(store)} @click=${(event: Event) => isRepeatClick(event) || actions.retry()}>${icon('retry')}${t('retry')}</button>`;
}

/** The message keeps its error, so the offer outlasts Dismiss and a reload. */
function fileRefusalOf(
  message: Message,
  { alert, canRetry, store, markdown, actions }: MessageContext,
): FileRefusal | undefined {
  const error = alert ?? (canRetry && message.error);
  if (!error || !store?.getParts('file').length) return undefined;
  return prefetch(lookup('services', 'refusedFiles'))?.offer(error, store, markdown.t, actions.retry);
}

function renderAlert(error: AgentError, key: string, context: MessageContext, refusal?: FileRefusal): TemplateResult {
  const { t } = context.markdown;
  const { code, httpStatus, params, message } = error;
  // The library's own message names the cause and the setting, for whoever is asked to help.
  const facts = [code, httpStatus && `HTTP ${httpStatus}`, params && message, params?.detail].filter(Boolean);
  const reason = refusal?.text ?? errorText(t, error);
  const text = error.retryAfter
    ? t('retryAfter', { error: reason, duration: formatDuration(t, error.retryAfter * 1000) })
    : reason;
  const details = toggle(context.viewState, `${key}:error`, false, context.redraw);
  return html`<div part="error" class="alert">
    ${icon('alert')}
    <div class="alert-text">
      <p role="alert" dir="auto">${text}</p>
      ${foldedSection(t('details'), details, () => html`<code dir="ltr">${facts.join(' · ')}</code>`)}
    </div>
    <div class="alert-buttons">
      ${refusal?.button}${retryButton(context, 'outlined')}
      ${iconButton(t('dismiss'), 'close', context.actions.clearError)}
    </div>
  </div>`;
}

/** The muted line under an answer that is incomplete or empty. */
function noteFor({ status, error, cutBy }: Message, { markdown: { t }, isBlank }: MessageContext): string | undefined {
  if (status === 'interrupted') return t('canceled');
  if (status === 'failed') return error ? errorText(t, error) : t('failed');
  if (cutBy) return t(cutBy === 'length' ? 'cutByLength' : 'cutByFilter');
  return isBlank ? t('emptyReply') : undefined;
}

function renderFooter(message: Message, context: MessageContext, isEditing: boolean, refusal?: FileRefusal): unknown {
  const note = context.alert ? undefined : (refusal?.text ?? noteFor(message, context));
  const buttons = isEditing ? [] : actionsFor(message, context);
  if (!note && !buttons.length) return nothing;
  // Under an answer that waits for the user, the card's buttons are the ones to press.
  const waits = message.parts.some(holdsWaiting);
  const isShown = note || context.versionCount > 1 || (context.isLast && message.role !== 'user' && !waits);
  const label = note ? html`<span class="note" dir="auto">${note}</span>` : nothing;
  const retry = context.canRetry && !context.alert ? [refusal?.button, retryButton(context, '')] : nothing;
  // With no white space in it, it is `:empty` when every action gives nothing.
  return html`<div part="actions" class="footer ${isShown ? 'shown' : ''}">${buttons}${label}${retry}</div>`;
}

/** The parts of a message, under its speaker's name. */
function renderParts(message: Message, context: MessageContext, isEditing = false): unknown {
  const { parts } = message;
  const { speaker, markdown } = context;
  const key = keyOf(message) ?? message.id;
  const name = speaker ? html`<bdi part="speaker" class="speaker truncate">${humanise(speaker)}</bdi>` : nothing;
  const longRun = isLongRun(message) ? lookup('services', 'longRun') : undefined;
  const list = prefetch(longRun);
  if (list) return html`${name}${list.render(message, context)}`;
  const maxParts = longRun && !hasFailed(longRun) ? MAX_PARTS_AT_FIRST : MAX_PARTS;
  const all = toggle(context.viewState, `${key}:all`, false, context.redraw);
  const views = parts.map((): unknown => nothing);
  let [count, length, isCut] = [0, 0, false];
  for (let index = parts.length; index--;) {
    const part = parts[index] as Part;
    if (isEditing && (part.type === 'text' || part.type === 'file')) continue;
    if ((count >= maxParts || length >= MAX_TEXT_LENGTH) && !all.isOn && !holdsWaiting(part)) {
      isCut = true;
      continue;
    }
    views[index] = renderPart(part, viewKeyAt(message, index), message, context);
    if (views[index] !== nothing) count++;
    if (part.type === 'text') length += part.text.length;
  }
  if (!count) return nothing;
  const folded = withCallsFolded(message, views, context);
  const partKey = (part: Part, index: number): string => keyOf(part) ?? `${key}:${index}:${part.type}`;
  return html`${name}
    ${isCut || all.isOn ? foldedSection(markdown.t('showAll'), all, () => nothing) : nothing}
    ${repeat(parts, partKey, (_, index) => folded[index])}`;
}

/** A subagent's message has no actions, since only the lead agent's turn can be edited or made again. */
export function renderNested(message: Message, context: MessageContext): unknown {
  const parts = renderParts(message, { ...context, streamingPart: streamingPartOf(message) });
  return parts === nothing ? parts : html`<div class="message" data-role=${message.role}>${parts}</div>`;
}

export function renderMessage(message: Message, context: MessageContext): unknown {
  const { t } = context.markdown;
  const { role } = message;
  const key = keyOf(message) ?? message.id;
  const sources = renderSources(key, context);
  const editor = renderEditor(message, context);
  const parts = renderParts(message, context, editor !== nothing);
  const refusal = fileRefusalOf(message, context);
  const footer = renderFooter(message, context, editor !== nothing, refusal);
  const [avatar = nothing, extras = nothing] = [
    renderExtras('avatar', message, context),
    renderExtras('footer', message, context),
  ];
  if (!context.alert && [avatar, sources, editor, footer, extras, parts].every((drawn) => drawn === nothing))
    return nothing;

  return html`<div part="message ${role}-message" class="message" data-role=${role} data-status=${message.status} role="article" aria-label=${t(role)}>
    ${avatar} ${parts} ${renderChangedFiles(message, key, context)} ${sources} ${editor}
    ${context.alert ? renderAlert(context.alert, key, context, refusal) : nothing} ${footer} ${renderWarning(message, context)} ${extras}
  </div>`;
}
