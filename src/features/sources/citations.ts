import { html, render, type TemplateResult } from 'lit';
import type { Translate } from '../../toolkit/ui.js';
import { linkOf, sourceView, titleOf } from './source-views.js';
import type { AnswerSources, Source } from './sources.js';

const MAX_RANGE = 20;
const EDGE_PX = 8;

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
    event.stopPropagation();
    close();
  };
  const { signal } = shown;
  holder.addEventListener('pointerleave', () => holder.querySelector(':focus-visible') ?? close(), { signal });
  holder.addEventListener('focusout', () => holder.matches(':hover') || close(), { signal });
  const listen = (target: EventTarget): void =>
    target.addEventListener('keydown', dismiss as EventListener, { signal, capture: true });
  listen(window);
  // An Escape that is pressed in the chat is offered in its shadow roots before the window hears it.
  for (let root = holder.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) listen(root);
  place();
}

function renderPill(number: number, source: Source, t: Translate): TemplateResult {
  const mark = number.toLocaleString(t.locale);
  const show = (event: Event): void => preview(event, source, mark);
  const href = linkOf(source);
  const label = t('citation', { number, title: titleOf(source) });
  const pill = href
    ? html`<a part="citation" class="mark" href=${href} target="_blank" rel="noopener noreferrer" aria-label=${label}>${mark}</a>`
    : html`<button part="citation" type="button" class="mark" aria-label=${label} @click=${(event: Event) => (event.target as Element).parentNode?.dispatchEvent(new Event('pointerenter'))}>${mark}</button>`;
  return html`<span class="citation" @pointerenter=${show} @focusin=${show}>${pill}</span>`;
}

/** The pills for a marker such as `[1, 2]`. It stays text unless each of its numbers means one source. */
export function renderMarker(marker: string, { cited }: AnswerSources, t: Translate): unknown {
  const pills = [...new Set(numbersIn(marker))].map((number) => {
    const source = cited.get(number);
    return source && renderPill(number, source, t);
  });
  return pills.every(Boolean) ? pills : marker;
}
