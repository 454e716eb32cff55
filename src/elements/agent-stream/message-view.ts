import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentError } from '../../core/errors.js';
import { keyOf } from '../../core/store/records.js';
import type { Message, Part } from '../../core/transcript.js';
import { errorText, formatDuration } from '../../ui/strings/format.js';
import { icon } from '../../ui/views/icons.js';
import { toggle, viewKeyAt } from '../../ui/views/disclosure.js';
import { isRepeatClick } from '../../ui/element/events.js';
import { renderSources } from './attachment-views.js';
import { withCallsFolded } from './call-folds.js';
import { fold } from '../../ui/views/fold.js';
import { actionsFor, renderEditor, renderWarning } from './message-actions.js';
import { renderPart } from './part-views.js';
import type { MessageView } from './view-context.js';

/** Of a message with more parts or more text than this, the earlier parts show on request. */
const MAX_PARTS = 1000;
const MAX_TEXT_LENGTH = 4_000_000;

const isWaiting = (part: Part): boolean => 'status' in part && part.status === 'waiting_confirmation';

function retryButton({ markdown: { t }, actions }: MessageView, look: string): TemplateResult {
  return html`<button type="button" class="button ${look}" @click=${(event: Event) => isRepeatClick(event) || actions.retry()}>${icon('retry')}${t('retry')}</button>`;
}

function renderAlert(error: AgentError, key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const facts = [error.code, error.httpStatus && `HTTP ${error.httpStatus}`, error.params?.detail].filter(Boolean);
  const reason = errorText(t, error);
  const text = error.retryAfter
    ? t('retryAfter', { error: reason, duration: formatDuration(t, error.retryAfter * 1000) })
    : reason;
  const details = toggle(view.viewState, `${key}:error`, false, view.redraw);
  return html`<div part="error" class="alert">
    ${icon('alert')}
    <div class="alert-text">
      <p role="alert" dir="auto">${text}</p>
      ${fold(t('details'), details, () => html`<code dir="ltr">${facts.join(' · ')}</code>`)}
    </div>
    <div class="alert-buttons">
      ${retryButton(view, 'outlined')}
      <button type="button" class="icon-button" aria-label=${t('dismiss')} title=${t('dismiss')} @click=${() => view.actions.clearError()}>${icon('close')}</button>
    </div>
  </div>`;
}

/** The muted line under an answer that is not whole. */
function noteFor({ status, error, cutBy }: Message, { markdown: { t }, isBlank }: MessageView): string | undefined {
  if (status === 'interrupted') return t('canceled');
  if (status === 'failed') return error ? errorText(t, error) : t('failed');
  if (cutBy) return t(cutBy === 'length' ? 'cutByLength' : 'cutByFilter');
  return isBlank ? t('emptyReply') : undefined;
}

function renderFooter(message: Message, view: MessageView): unknown {
  const note = view.alert ? undefined : noteFor(message, view);
  const buttons = actionsFor(message, view);
  if (!note && !buttons.length) return nothing;
  // Under an answer that waits for the user, the card's buttons are the ones to press.
  const waits = message.parts.some(isWaiting);
  const isShown = note || view.count > 1 || (view.isLast && message.role !== 'user' && !waits);
  return html`<div part="actions" class="footer ${isShown ? 'shown' : ''}">
    ${buttons}
    ${note ? html`<span class="note" dir="auto">${note}</span>` : nothing}
    ${view.canRetry && !view.alert ? retryButton(view, '') : nothing}
  </div>`;
}

function renderParts(
  message: Message,
  view: MessageView,
  showsAll: boolean,
  isEditing: boolean,
): { views: unknown[]; isCut: boolean } {
  const { role, parts } = message;
  const views = parts.map((): unknown => nothing);
  let [count, length, isCut] = [0, 0, false];
  for (let index = parts.length; index--;) {
    const part = parts[index] as Part;
    if (isEditing && part.type === 'text') continue;
    if ((count >= MAX_PARTS || length >= MAX_TEXT_LENGTH) && !showsAll && !isWaiting(part)) {
      isCut = true;
      continue;
    }
    views[index] = renderPart(part, viewKeyAt(message, index), role, view);
    if (views[index] !== nothing) count++;
    if (part.type === 'text') length += part.text.length;
  }
  return { views, isCut };
}

export function renderMessage(message: Message, view: MessageView): unknown {
  const { t } = view.markdown;
  const { role, parts } = message;
  const key = keyOf(message) ?? message.id;
  const sources = view.listsSources ? renderSources(key, view) : nothing;
  const partKey = (part: Part, index: number): string => keyOf(part) ?? `${key}:${index}:${part.type}`;
  const editor = renderEditor(message, view);
  const all = toggle(view.viewState, `${key}:all`, false, view.redraw);
  const { views, isCut } = renderParts(message, view, all.isOn, editor !== nothing);
  const footer = renderFooter(message, view);
  if (!view.alert && [sources, editor, footer, ...views].every((drawn) => drawn === nothing)) return nothing;

  const folded = withCallsFolded(message, views, view);
  return html`<div part="message ${role}-message" class="message" data-role=${role} data-status=${message.status} role="article" aria-label=${t(role)}>
    ${isCut || all.isOn ? fold(t('showAll'), all, () => nothing) : nothing}
    ${repeat(parts, partKey, (_, index) => folded[index])} ${sources} ${editor}
    ${view.alert ? renderAlert(view.alert, key, view) : nothing} ${footer} ${renderWarning(message, view)}
  </div>`;
}
