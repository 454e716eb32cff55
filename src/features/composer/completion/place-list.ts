const GAP = 8;
/** Three rows. With less room than this above the composer, the list opens downward if there is more there. */
const MIN_HEIGHT = 120;

/** Shows a list above the composer's box, or above its field if chips stand between. No box clips the top layer. */
export function placeList(list: HTMLElement, field: HTMLTextAreaElement): void {
  const { left, width, bottom } = (field.form ?? field).getBoundingClientRect();
  const top = field.getBoundingClientRect().top - GAP;
  const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
  const isAbove = above >= MIN_HEIGHT || above >= below;
  list.togglePopover(true);
  list.style.setProperty('--room', `${isAbove ? above : below}px`);
  Object.assign(list.style, {
    left: `${left}px`,
    width: `${width}px`,
    top: `${isAbove ? top - GAP : bottom + GAP}px`,
    translate: isAbove ? '0 -100%' : 'none',
  });
}
