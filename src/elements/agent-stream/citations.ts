import { html, render, type TemplateResult } from 'lit';
import { type AnswerSources, numberSources, type Source } from '../../features/sources/sources.js';
import type { Message, Part } from '../../core/transcript.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import { holdsSources, linkOf, sourceView, titleOf } from '../../features/sources/source-views.js';
import type { MessageView } from './view-context.js';

const MAX_RANGE = 20;
const EDGE_PX = 8;
const NO_PARTS: readonly Part[] = [];

/** Gives the array that it gave before, for as long as that holds the same parts. */
function createKeeper(): (parts: Part[]) => readonly Part[] {
  const kept = new WeakMap<Part, Part[]>();
  return (parts) => {
    const [first] = parts;
    if (!first) return NO_PARTS;
    const last = kept.get(first);
    if (last?.length === parts.length && last.every((part, index) => part === parts[index])) return last;
    kept.set(first, parts);
    return parts;
  };
}

const keepEvidence = createKeeper();
const keepSources = createKeeper();
const numbered = new WeakMap<readonly Part[], AnswerSources>();
const contexts = new WeakMap<MarkdownContext, WeakMap<AnswerSources, MarkdownContext>>();

/** The parts that may hold sources, in the answer that starts at this index. A token does not change the array. */
export function evidenceFrom(messages: readonly Message[], start: number): readonly Part[] {
  const parts: Part[] = [];
  for (let index = start, message; (message = messages[index]) && message.role !== 'user'; index++) {
    for (const part of message.parts) {
      if (part.type === 'source' || (part.type === 'tool' && part.status === 'completed')) parts.push(part);
    }
  }
  return keepEvidence(parts);
}

export function sourcesOf({ evidence, renderers }: MessageView): AnswerSources {
  const parts = keepSources(evidence.filter((part) => holdsSources(part, renderers)));
  const sources = numbered.get(parts) ?? numberSources(parts);
  numbered.set(parts, sources);
  return sources;
}

function numbersIn(marker: string): number[] {
  return [...marker.normalize('NFKC').matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g)].flatMap(([, from, to = from]) => {
    const length = Number(to) - Number(from) + 1;
    return length > 0 && length <= MAX_RANGE ? Array.from({ length }, (_, index) => Number(from) + index) : NaN;
  });
}

/** Shows a source beside its pill, in the top layer, until both pointer and focus have left or Escape is pressed. */
function preview({ currentTarget }: Event, source: Source, number: string): void {
  const holder = currentTarget as HTMLElement;
  const pill = holder.firstElementChild;
  if (!pill || pill.nextElementSibling) return;
  const card = holder.appendChild(document.createElement('span'));
  Object.assign(card, { className: 'preview', popover: 'manual', role: 'tooltip' });
  render(sourceView(source, number), card);
  // The pill leads to the same place.
  card.querySelector('a')?.setAttribute('tabindex', '-1');
  card.showPopover();
  pill.ariaDescription = card.innerText;

  const shown = new AbortController();
  const close = (): void => {
    shown.abort();
    card.remove();
  };
  const place = (): void => {
    const { left, top, bottom } = pill.getBoundingClientRect();
    const room = document.documentElement.clientWidth - card.offsetWidth - EDGE_PX;
    card.style.left = `${Math.max(EDGE_PX, Math.min(left - EDGE_PX, room))}px`;
    card.style.top = `${bottom + card.offsetHeight < innerHeight ? bottom : top - card.offsetHeight}px`;
    // Whatever moves the pill, from a scroll to new text, moves the card.
    if (card.isConnected) requestAnimationFrame(place);
    else close();
  };
  const dismiss = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    // A dialog around the chat must not close with the preview.
    event.preventDefault();
    close();
  };
  const { signal } = shown;
  holder.addEventListener('pointerleave', () => holder.querySelector(':focus-visible') ?? close(), { signal });
  holder.addEventListener('focusout', () => holder.matches(':hover') || close(), { signal });
  addEventListener('keydown', dismiss, { signal, capture: true });
  place();
}

function renderPill(number: number, source: Source, { t }: MarkdownContext): TemplateResult {
  const mark = number.toLocaleString(t.locale);
  const show = (event: Event): void => preview(event, source, mark);
  const href = linkOf(source);
  const label = t('citation', { number, title: titleOf(source) });
  const pill = href
    ? html`<a part="citation" class="mark" href=${href} target="_blank" rel="noopener noreferrer" aria-label=${label}>${mark}</a>`
    : html`<button part="citation" type="button" class="mark" aria-label=${label} @click=${(event: Event) => (event.target as Element).parentNode?.dispatchEvent(new Event('pointerenter'))}>${mark}</button>`;
  return html`<span class="citation" @pointerenter=${show} @focusin=${show}>${pill}</span>`;
}

/** The context for an answer's text. It changes with the answer's sources, which redraws the markers and no text. */
export function citingContext(view: MessageView): MarkdownContext {
  const { markdown } = view;
  const sources = sourcesOf(view);
  const citationView = (marker: string): unknown => {
    const pills = [...new Set(numbersIn(marker))].map((number) => {
      const source = sources.cited.get(number);
      return source && renderPill(number, source, markdown);
    });
    return pills.every(Boolean) ? pills : marker;
  };
  const known = contexts.get(markdown) ?? new WeakMap<AnswerSources, MarkdownContext>();
  const context = known.get(sources) ?? { ...markdown, citationView };
  contexts.set(markdown, known.set(sources, context));
  return context;
}
