import { html, nothing, type TemplateResult } from 'lit';
import { growthOf, hasWords } from '../../core/store/records.js';
import type { DataPart, Message, Part, TextPart } from '../../core/transcript.js';
import { formatDuration, humanise } from '../../ui/strings/format.js';
import { markdown } from '../../markdown/markdown.js';
import { toggle } from '../../ui/views/disclosure.js';
import { TASK_PARTS, TOOL_PARTS } from '../../ui/element/exported-parts.js';
import { hostView, rendererFor } from '../../ui/renderers/host-view.js';
import { valueBlock } from '../../ui/views/long-text.js';
import { hasCardInThread } from '../../ui/renderers/tool-renderer.js';
import { addsNothing } from '../task-panel/adds-nothing.js';
import { renderArtifactCard, renderFile } from './attachment-views.js';
import { citingContext } from './citations.js';
import { fold } from './fold.js';
import { renderQuestion } from './question-view.js';
import { startsNarrow } from './starts-narrow.js';
import type { MessageView } from './view-context.js';

const MIN_THOUGHT_MS = 1000;

function renderReasoning(part: TextPart, key: string, view: MessageView): TemplateResult {
  const { t } = view.markdown;
  const isGrowing = part === view.growing;
  const elapsed = (part.finishedAt ?? 0) - (part.startedAt ?? Infinity);
  const duration = formatDuration(t, Math.round(elapsed / 1000) * 1000);
  const label = isGrowing ? t('thinking') : elapsed >= MIN_THOUGHT_MS ? t('thoughtFor', { duration }) : t('thought');
  return fold(
    html`<span class=${isGrowing ? 'shimmer' : ''}>${label}</span>`,
    toggle(view.viewState, `${key}:open`, isGrowing, view.redraw),
    () =>
      html`<div part="reasoning" class="reasoning ${isGrowing ? 'growing' : ''}">${markdown(part.text, isGrowing, view.markdown, growthOf(part))}</div>`,
  );
}

function renderData(part: DataPart, key: string, view: MessageView): unknown {
  const {
    viewState,
    redraw,
    markdown: { t, limits },
  } = view;
  const plain = (): unknown => {
    // Most data is for the application, and means nothing to a reader.
    if (!part.visible) return nothing;
    const cut = { t, limit: limits.toolOutput, showAll: toggle(viewState, `${key}:all`, false, redraw) };
    const label = html`<bdi class="truncate">${humanise(part.name.replace(/^[A-Z_]+$/, (name) => name.toLowerCase()))}</bdi>`;
    return fold(label, toggle(viewState, `${key}:open`, false, redraw), () => valueBlock(t('details'), part.data, cut));
  };
  const renderer = rendererFor(view.dataRenderers, part.name);
  return renderer ? hostView(view.host, renderer, part, plain) : plain();
}

/** The view of one part, or `nothing` for one that has none here. `key` names it in the view state. */
export function renderPart(part: Part, key: string, role: Message['role'], view: MessageView): unknown {
  switch (part.type) {
    case 'text':
      if (!hasWords(part)) return nothing;
      if (role !== 'assistant') return html`<div part="bubble" class="bubble" dir="auto">${part.text}</div>`;
      return html`<div part="text" class="text">${markdown(part.text, part === view.growing, citingContext(view), growthOf(part))}</div>`;
    case 'reasoning':
      return hasWords(part) ? renderReasoning(part, key, view) : nothing;
    case 'tool':
      if (!hasCardInThread(part, view.renderers)) return nothing;
      return html`<tool-call-card part="tool-call" ?data-waiting=${part.status === 'waiting_confirmation'} exportparts=${TOOL_PARTS} .store=${view.store} .call=${part} .viewKey=${key} .renderers=${view.renderers}></tool-call-card>`;
    case 'task':
      if (addsNothing(part, view.store)) return nothing;
      return html`<task-panel part="task" exportparts=${TASK_PARTS} .store=${view.store} .task=${part} .viewKey=${key} .paused=${!view.isLive} .folded=${startsNarrow(view.host)}></task-panel>`;
    case 'question':
      return renderQuestion(part, key, view);
    case 'artifact':
      return renderArtifactCard(part, view);
    case 'file':
      return renderFile(part, view);
    case 'data':
      return renderData(part, key, view);
    default:
      return nothing;
  }
}
