// Most focus traps list the elements whose `tabIndex` is not negative, and enter no shadow root.

/** The elements that a trap has listed. It takes all the controls in one for a single stop. */
const listed = new WeakSet<EventTarget>();

/** The controls that Tab leads to in an element, in order. */
export function tabStopsIn(parent: Element): HTMLElement[] {
  const children =
    parent instanceof HTMLSlotElement
      ? parent.assignedElements({ flatten: true })
      : [...(parent.shadowRoot ?? parent).children];
  return (children as HTMLElement[]).flatMap((child) => {
    if (child.inert) return [];
    const isStop =
      child.tabIndex >= 0 && !child.matches(':disabled') && child.checkVisibility({ visibilityProperty: true });
    return isStop ? [child, ...tabStopsIn(child)] : tabStopsIn(child);
  });
}

/** A trap would take a Tab between two controls of a listed element for one that leaves it, and wrap around. */
function keepInnerTab(this: HTMLElement, event: KeyboardEvent): void {
  if (
    event.key === 'Tab' &&
    listed.has(this) &&
    tabStopsIn(this).at(event.shiftKey ? 0 : -1) !== event.composedPath()[0]
  )
    event.stopPropagation();
}

/** All elements share it, since an engine keeps the first one's accessors, and so all that they refer to. */
const TAB_INDEX: PropertyDescriptor & ThisType<HTMLElement> = {
  configurable: true,
  get(): number {
    listed.add(this);
    return Number(this.getAttribute('tabindex') ?? (tabStopsIn(this).length ? 0 : -1));
  },
  set(index: string): void {
    this.setAttribute('tabindex', index);
  },
};

/** Makes `tabIndex` 0 while there is a control inside. With no attribute, the element adds no stop of its own. */
export function showToFocusTraps(host: HTMLElement): void {
  host.addEventListener('keydown', keepInnerTab);
  Object.defineProperty(host, 'tabIndex', TAB_INDEX);
}
