export interface Grouping {
  /** How many children go directly in the parent, so that content of ordinary length has no groups. */
  direct: number;
  /** The size of the first group, if not that of the others. */
  first?: number;
  size: number;
  /** With more groups than this, each is laid out only when it comes near the screen. */
  skipOffscreenAfter: number;
  create(): HTMLElement;
}

/** Puts a long run of children into groups. Layout revisits the siblings of whatever changed, so they must be few. */
export class Groups {
  /** A last child of the parent, which the others go before. */
  end: Node | null = null;
  readonly #groups: HTMLElement[] = [];
  #skipsOffscreen = false;

  constructor(
    private readonly parent: HTMLElement,
    private readonly grouping: Grouping,
  ) {}

  append(index: number, child: Node): void {
    const group = this.#groupOf(index);
    if (group < 0) this.parent.insertBefore(child, this.end);
    else (this.#groups[group] ??= this.parent.insertBefore(this.grouping.create(), this.end)).append(child);
  }

  /** Removes the groups that this many children do not need. Every update ends with it. */
  trim(count: number): void {
    while (this.#groups.length > this.#groupOf(count - 1) + 1) this.#groups.pop()?.remove();
    const skipsOffscreen = this.#groups.length > this.grouping.skipOffscreenAfter;
    // This covers the early groups too: whenever a group comes into view, Chromium walks all that are not skipped.
    if (skipsOffscreen !== this.#skipsOffscreen)
      this.parent.toggleAttribute('data-vast', (this.#skipsOffscreen = skipsOffscreen));
  }

  #groupOf(index: number): number {
    const { direct, size, first = size } = this.grouping;
    return index < direct ? -1 : Math.max(0, 1 + Math.floor((index - direct - first) / size));
  }
}
