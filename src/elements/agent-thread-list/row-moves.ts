const PAGE_ROWS = 10;

/** The row that a key leads to. From outside the rows, where `index` is -1, only Down leads anywhere. */
export function indexAfter(key: string, index: number, count: number): number {
  if (index < 0) return key === 'ArrowDown' ? 0 : -1;
  const places: Record<string, number> = {
    ArrowUp: index - 1,
    ArrowDown: index + 1,
    PageUp: Math.max(index - PAGE_ROWS, 0),
    PageDown: Math.min(index + PAGE_ROWS, count - 1),
    Home: 0,
    End: count - 1,
  };
  return places[key] ?? -1;
}

/** Scrolls the list alone, where `scrollIntoView` would move the page too. */
export function reveal(row: Element | null): void {
  const list = row?.closest('.rows');
  if (!row || !list) return;
  const { top, bottom } = row.getBoundingClientRect();
  const view = list.getBoundingClientRect();
  if (top < view.top - 1 || bottom > view.bottom + 1) list.scrollTop += top - view.top - view.height / 3;
}
