import { roomBelow, viewportOf } from '../../ui/virtual-list/scrolling.js';
import { isField } from '../../ui/element/keys.js';

/** On a page that goes on below the conversation, this much of the view shows what follows, such as a composer. */
export const PAGE_SHARE = 1 / 3;

const ABOVE_CARD_PX = 8;
/** Room for the field's label and its card's head. */
const ABOVE_FIELD_PX = 96;

/** Whether a region has a height of its own, and does not grow with its content. */
export const hasOwnHeight = (region: Element): boolean =>
  Math.abs(region.clientHeight - (region.firstElementChild?.clientHeight ?? 0)) > 1;

/** How far to scroll to the region's end. It is negative once the page has gone past that. */
export function distanceToEnd(region: HTMLElement, scroller: Element): number {
  if (scroller === region) return roomBelow(region);
  const below = region.offsetHeight - viewportOf(region, scroller).bottom;
  return Math.min(roomBelow(scroller), below + scroller.clientHeight * PAGE_SHARE);
}

/** The same, but stopping short where that would take the anchor out of view. */
export function distanceToGoal(region: HTMLElement, scroller: Element, anchor: Element | null | undefined): number {
  const toEnd = distanceToEnd(region, scroller);
  if (!anchor) return toEnd;
  const { top, spanOf } = viewportOf(region, scroller);
  return Math.min(toEnd, spanOf(anchor)[0] - top - (isField(anchor) ? ABOVE_FIELD_PX : ABOVE_CARD_PX));
}

/**
 * WebKit lays out a container without the nodes that have just replaced others, which pulls the offset up, and it
 * has no scroll anchoring to put it back. This box holds the room open until the content has really shrunk.
 */
export function addSpacer(region: HTMLElement): HTMLElement | undefined {
  if (CSS.supports('overflow-anchor', 'auto')) return undefined;
  return region.appendChild(Object.assign(document.createElement('div'), { className: 'strut' }));
}

/** In a region that grows with its content, a spacer would overflow and make it pass for the scroller. */
export function fitSpacer(spacer: HTMLElement | undefined): void {
  const region = spacer?.parentElement;
  if (region) spacer.style.height = `${hasOwnHeight(region) ? region.firstElementChild?.clientHeight : 0}px`;
}
