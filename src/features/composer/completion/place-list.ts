const GAP = 8;
/** Three rows. With less room than this above the field, the list opens downward if there is more there. */
const MIN_HEIGHT = 120;

/** Shows a list above the composer's field. It goes in the top layer, where no box clips it. */
export function placeList(list: HTMLElement, field: HTMLTextAreaElement): void {
  const box = (field.form ?? field).getBoundingClientRect();
  const own = field.getBoundingClientRect();
  // Where chips stand above the field, the list covers them and stays inside the box.
  const inset = own.top - box.top > 3 * GAP ? GAP : 0;
  const [top, bottom] = [inset ? own.top : box.top - GAP, box.bottom + GAP];
  const [above, below] = [top - GAP, innerHeight - bottom - GAP];
  const isAbove = above >= MIN_HEIGHT || above >= below;
  list.togglePopover(true);
  list.style.setProperty('--room', `${isAbove ? above : below}px`);
  Object.assign(list.style, {
    left: `${box.left + inset}px`,
    width: `${box.width - 2 * inset}px`,
    top: `${isAbove ? top : bottom}px`,
    translate: isAbove ? '0 -100%' : 'none',
  });
}
