/** Below this height, a box serves as the anchor itself, since what is inside it may be animated. */
const SMALL_BOX_PX = 64;
/** A taller box has grown with its content. If something sticks out of it, it can scroll a little, but is no view. */
const MAX_VIEW_PX = 6000;

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

/** An element and the boxes that it is drawn in, the nearest first. */
export function boxesAround(box?: Element): Element[] {
  return box
    ? [box, ...boxesAround(box.assignedSlot ?? box.parentElement ?? (box.parentNode as ShadowRoot | null)?.host)]
    : [];
}

/** The boxes around an element that may scroll it, the nearest first and the page last. */
export function scrollersOf(element: Element): Element[] {
  const { body, documentElement: root } = document;
  // The body's overflow belongs to the page, unless the root has one of its own.
  const skipped = getComputedStyle(root).overflowY === 'visible' && body;
  const scrolls = (box: Element): boolean =>
    box !== root && box !== skipped && /auto|scroll/.test(getComputedStyle(box).overflowY);
  return [...boxesAround(element).filter(scrolls), pageScroller()];
}

const overflows = (box: Element): boolean => box.scrollHeight > box.clientHeight + 1;

/** The nearest of some scrollers that is a view of its content. */
export const viewAmong = (scrollers: Element[]): Element =>
  scrollers.find((box) => overflows(box) && box.clientHeight < MAX_VIEW_PX) ?? pageScroller();

export const roomBelow = (box: Element): number => box.scrollHeight - box.scrollTop - box.clientHeight;

/** Where a scroller's events fire. */
export const eventsOf = (scroller: Element): EventTarget => (scroller === pageScroller() ? window : scroller);

/** The part of some content that is in view. Everything is in pixels from the content's top. */
export interface Viewport {
  scroller: Element;
  top: number;
  bottom: number;
  spanOf(box: Element | Range): [top: number, bottom: number];
}

/** The part of some content that is in view, in the nearest box that scrolls it. */
export function viewportOf(content: HTMLElement, scroller = viewAmong(scrollersOf(content))): Viewport {
  const { top: origin, height } = content.getBoundingClientRect();
  // A dialog that is still opening may be scaled.
  const scale = Math.abs(height - content.offsetHeight) > 1 ? height / content.offsetHeight : 1;
  const spanOf: Viewport['spanOf'] = (box) => {
    const { top, bottom } = box.getBoundingClientRect();
    return [(top - origin) / scale, (bottom - origin) / scale];
  };
  const top = scroller === pageScroller() ? -origin / scale : spanOf(scroller)[0] + scroller.clientTop;
  return { scroller, top, bottom: top + scroller.clientHeight, spanOf };
}

export function scrollBy(scroller: Element, top: number): void {
  if (Math.abs(top) >= 0.5) scroller.scrollBy({ top, behavior: 'instant' });
}

/** The boxes at the top of the view, from this one inwards. It stops at a list that keeps the reader's place itself. */
export function boxesAtTop(box: Element | undefined, view: Viewport): Element[] {
  if (!box) return [];
  const [top, bottom] = view.spanOf(box);
  if (top >= view.top || bottom - top < SMALL_BOX_PX || overflows(box) || box.matches('[data-self-anchored]'))
    return [box];
  const isInView = (child: Element): boolean => {
    const [from, to] = view.spanOf(child);
    return to > from && to > view.top && /static|relative/.test(getComputedStyle(child).position);
  };
  return [box, ...boxesAtTop([...(box.shadowRoot ?? box).children].find(isInView), view)];
}
