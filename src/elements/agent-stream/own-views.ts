import { html, nothing } from 'lit';
import { withoutMentionIds } from '../../core/mentions.js';
import { lookup, type Services } from '../../core/registry/registry.js';
import { growthOf, hasWords } from '../../core/store/records.js';
import {
  type DataPart,
  holdsWaiting,
  type Message,
  type Part,
  type TextPart,
  type ToolPart,
} from '../../core/transcript.js';
import { markdown } from '../../markdown/markdown.js';
import { balanceOfText, directionOf } from '../../markdown/view/direction.js';
import { TOOL_PARTS } from '../tool-call-card/exported-parts.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { drawByHost, rendererFor } from '../../ui/renderers/host-renderers.js';
import { isWaiting } from '../../ui/renderers/respond.js';
import { hasCardInThread, isCustomDrawn, viewOfTool } from '../../ui/renderers/tool-renderer.js';
import { formatDuration, humanise } from '../../ui/strings/format.js';
import { toggle } from '../../ui/views/disclosure.js';
import { foldedSection } from '../../ui/views/fold.js';
import { placeholder } from '../../ui/views/placeholder.js';
import { whenLoaded } from '../../ui/views/when-loaded.js';
import { answerPartsOf } from './answer-parts.js';
import type { MessageContext } from './message-context.js';
import { placeOfPart } from './part-place.js';
import { citingContext } from './sources-slot.js';

export type OwnView<P> = (part: P, key: string, context: MessageContext, message: Message) => unknown;

const MIN_THOUGHT_MS = 1000;
/** A user's message with more characters or lines than this is folded. */
const FOLD_LENGTH = 4000;
const FOLD_LINES = 40;

/** Names a text for the state of its fences. Unlike the part's key, it is the same when the conversation is reopened. */
const lastingKey = (part: TextPart, key: string, { viewState }: MessageContext, message: Message): string =>
  (viewState.thread.stateOf(`text ${key}`).name ??=
    `${message.id} ${message.createdAt} ${message.parts.indexOf(part)} ${part.startedAt}`) as string;

/** All of a folded text is in the DOM, for finding, copying and printing. */
function bubble(part: TextPart, key: string, { viewState, redraw, markdown }: MessageContext): unknown {
  const text = withoutMentionIds(part.text);
  const start = text.slice(0, FOLD_LENGTH);
  const isLong = start !== text || start.split(/\r\n?|\n/).length > FOLD_LINES;
  const all = toggle(viewState, `${key}:open`, false, redraw);
  return html`<div part="bubble" class="bubble ${isLong && !all.isOn ? 'folded' : ''}" dir=${directionOf(balanceOfText(start))}>${text}</div>${isLong ? foldedSection(markdown.t('showAll'), all, () => nothing) : nothing}`;
}

const text: OwnView<TextPart> = (part, key, context, message) => {
  if (!hasWords(part)) return nothing;
  if (message.role !== 'assistant') return bubble(part, key, context);
  return html`<div part="text" class="text">${markdown(part.text, part === context.streamingPart, citingContext(context), growthOf(part), lastingKey(part, key, context, message))}</div>`;
};

const reasoning: OwnView<TextPart> = (part, key, context, message) => {
  if (!hasWords(part)) return nothing;
  const { t } = context.markdown;
  const isStreaming = part === context.streamingPart;
  const elapsed = (part.finishedAt ?? 0) - (part.startedAt ?? Infinity);
  const duration = formatDuration(t, Math.round(elapsed / 1000) * 1000);
  const label = isStreaming ? t('thinking') : elapsed >= MIN_THOUGHT_MS ? t('thoughtFor', { duration }) : t('thought');
  return foldedSection(
    html`<span class=${isStreaming ? 'shimmer' : ''}>${label}</span>`,
    toggle(context.viewState, `${key}:open`, isStreaming, context.redraw),
    () =>
      html`<div part="reasoning" class="reasoning ${isStreaming ? 'growing' : ''}">${markdown(part.text, isStreaming, context.markdown, growthOf(part), lastingKey(part, key, context, message))}</div>`,
  );
};

function subagentOf(call: ToolPart, key: string, context: MessageContext): unknown {
  // A subagent cites what it found itself.
  const own = answerPartsOf(call.messages ?? [], context.renderers);
  const renderMessage = (message: Message, speaker?: string): unknown =>
    context.renderNested(message, { ...context, ...own, speaker });
  return drawView(
    lookup('services', 'subagent'),
    { call, renderMessage },
    { ...placeOfPart(call, key, context), placeholder: nothing },
  );
}

const tool: OwnView<ToolPart> = (part, key, context) => {
  const { store, renderers, redraw } = context;
  if (!hasCardInThread(part, renderers)) return nothing;
  // A host that draws this tool has its subagent's messages too, but an approval among them is always ours.
  const nests = part.messages && (!isCustomDrawn(viewOfTool(renderers, part.name)) || holdsWaiting(part));
  return html`<tool-call-card part="tool-call" ?data-waiting=${isWaiting(part)} exportparts=${TOOL_PARTS} .store=${store} .call=${part} .viewKey=${key} .renderers=${renderers} .redrawSubagent=${nests ? redraw : undefined}>${nests ? subagentOf(part, key, context) : nothing}</tool-call-card>`;
};

const data: OwnView<DataPart> = (part, key, context) => {
  const { viewState, redraw } = context;
  const { t } = context.markdown;
  const fallback = (): unknown => {
    // Most data is for the application, and means nothing to a reader.
    if (!part.visible) return nothing;
    const label = html`<bdi class="truncate">${humanise(part.name.replace(/^[A-Z_]+$/, (name) => name.toLowerCase()))}</bdi>`;
    const details = lookup('services', 'details');
    const draw = ({ data }: Services['details']): unknown => drawView(data, part, placeOfPart(part, key, context));
    return foldedSection(label, toggle(viewState, `${key}:open`, false, redraw), () =>
      whenLoaded(details, t, draw, placeholder(3)),
    );
  };
  const renderer = rendererFor(context.dataRenderers, part.name);
  // The host's string names a registered view, or else it is a tag.
  const name = renderer ? typeof renderer === 'string' && renderer !== part.name && renderer : part.name;
  const registered = name === false ? undefined : lookup('dataViews', name);
  if (!renderer && !registered) return fallback();
  const place = placeOfPart(part, key, context, fallback);
  return renderer && !registered ? drawByHost(renderer, part, place) : drawView(registered, part, place);
};

/** The stream's own views, by the part's type. They show where no other is registered, or that one fails. */
export const OWN_VIEWS: { [T in Part['type']]?: OwnView<Part & { type: T }> } = {
  text,
  reasoning,
  tool,
  data,
};
