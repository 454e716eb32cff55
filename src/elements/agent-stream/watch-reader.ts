import { isField } from '../../ui/element/keys.js';

/** What the reader means to do, as told by their input before any scrolling has happened. */
export interface ReaderIntents {
  scrollsUp(): unknown;
  goesToStart(): unknown;
  goesToEnd(): unknown;
  /** They start a selection, or open a disclosure, whose head should stay where it is. */
  inspects(): unknown;
  /** A field of an approval or a question has taken focus. */
  fillsIn(field: Element): unknown;
}

/** Reads intent from input, because the next token could undo a scroll before its event fires. */
export function watchReader(region: HTMLElement, reader: ReaderIntents): void {
  const passive = { passive: true };
  let touchY = 0;
  region.addEventListener('wheel', ({ deltaY, ctrlKey }) => deltaY < 0 && !ctrlKey && reader.scrollsUp(), passive);
  region.addEventListener('touchstart', ({ touches }) => (touchY = touches[0]?.clientY ?? 0), passive);
  region.addEventListener(
    'touchmove',
    ({ touches }) => Number(touches[0]?.clientY) > touchY && reader.scrollsUp(),
    passive,
  );
  region.addEventListener('keydown', (event) => {
    const { key, shiftKey, target } = event;
    if (event.defaultPrevented || isField(event.composedPath()[0])) return;
    if (/Up$/.test(key) || (key === ' ' && shiftKey && target === region)) reader.scrollsUp();
    if (shiftKey || !/^(Home|End)$/.test(key)) return;
    // The browser would aim at where the end was estimated to be.
    event.preventDefault();
    if (key === 'End') reader.goesToEnd();
    else reader.goesToStart();
  });
  region.addEventListener('selectstart', reader.inspects);
  region.addEventListener('focusin', (event) => {
    const [target] = event.composedPath();
    if (isField(target) && target.closest('.asking')) reader.fillsIn(target);
  });
  const isClosed = (node: EventTarget): boolean => (node as Partial<Element>).ariaExpanded === 'false';
  region.addEventListener('click', (event) => event.composedPath().some(isClosed) && reader.inspects(), true);
}
