import { html, nothing } from 'lit';
import { lookup } from '../../core/registry/registry.js';
import { growthOf, hasWords } from '../../core/store/records.js';
import type { DataPart, Message, Part, TextPart, ToolPart } from '../../core/transcript.js';
import { markdown } from '../../markdown/markdown.js';
import { TASK_PARTS, TOOL_PARTS } from '../../ui/element/exported-parts.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { hostView, rendererFor } from '../../ui/renderers/host-view.js';
import { isWaiting } from '../../ui/renderers/respond.js';
import { hasCardInThread } from '../../ui/renderers/tool-renderer.js';
import { formatDuration, humanise } from '../../ui/strings/format.js';
import { toggle } from '../../ui/views/disclosure.js';
import { fold } from '../../ui/views/fold.js';
import { valueBlock } from '../../ui/views/long-text.js';
import { addsNothing } from '../task-panel/adds-nothing.js';
import { renderArtifactCard, renderFile } from './attachment-views.js';
import { citingContext } from './citations.js';
import { placeOfPart } from './part-place.js';
import { renderQuestion } from './question-view.js';
import { startsNarrow } from './starts-narrow.js';
import type { MessageView } from './view-context.js';

export type OwnView<P> = (part: P, key: string, view: MessageView, role: Message['role']) => unknown;

const MIN_THOUGHT_MS = 1000;

const text: OwnView<TextPart> = (part, _, view, role) => {
  if (!hasWords(part)) return nothing;
  if (role !== 'assistant') return html`<div part="bubble" class="bubble" dir="auto">${part.text}</div>`;
  return html`<div part="text" class="text">${markdown(part.text, part === view.growing, citingContext(view), growthOf(part))}</div>`;
};

const reasoning: OwnView<TextPart> = (part, key, view) => {
  if (!hasWords(part)) return nothing;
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
};

const tool: OwnView<ToolPart> = (part, key, { store, renderers }) =>
  hasCardInThread(part, renderers)
    ? html`<tool-call-card part="tool-call" ?data-waiting=${isWaiting(part)} exportparts=${TOOL_PARTS} .store=${store} .call=${part} .viewKey=${key} .renderers=${renderers}></tool-call-card>`
    : nothing;

const data: OwnView<DataPart> = (part, key, view) => {
  const { viewState, redraw } = view;
  const { t, limits } = view.markdown;
  const fallback = (): unknown => {
    // Most data is for the application, and means nothing to a reader.
    if (!part.visible) return nothing;
    const cut = { t, limit: limits.toolOutput, showAll: toggle(viewState, `${key}:all`, false, redraw) };
    const label = html`<bdi class="truncate">${humanise(part.name.replace(/^[A-Z_]+$/, (name) => name.toLowerCase()))}</bdi>`;
    return fold(label, toggle(viewState, `${key}:open`, false, redraw), () => valueBlock(t('details'), part.data, cut));
  };
  const renderer = rendererFor(view.dataRenderers, part.name);
  // The host's string names a registered view, or else it is a tag.
  const name = renderer ? typeof renderer === 'string' && renderer !== part.name && renderer : part.name;
  const registered = name === false ? undefined : lookup('dataViews', name);
  if (!renderer && !registered) return fallback();
  const place = placeOfPart(part, key, view, fallback);
  return renderer && !registered ? hostView(renderer, part, place) : drawView(registered, part, place);
};

/** The stream's own views, by the part's type. They show where no other is registered, or that one fails. */
export const OWN_VIEWS: { [T in Part['type']]?: OwnView<Part & { type: T }> } = {
  text,
  reasoning,
  tool,
  data,
  file: (part, _, view) => renderFile(part, view),
  artifact: (part, _, view) => renderArtifactCard(part, view),
  question: renderQuestion,
  task: (part, key, view) =>
    addsNothing(part, view.store)
      ? nothing
      : html`<task-panel part="task" exportparts=${TASK_PARTS} .store=${view.store} .task=${part} .viewKey=${key} .paused=${!view.isLive} .folded=${startsNarrow(view.host)}></task-panel>`,
};
