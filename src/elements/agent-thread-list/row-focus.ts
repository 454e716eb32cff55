import type { LitElement, ReactiveController } from 'lit';
import type { ThreadInfo } from '../../core/threads.js';
import { hasLeft } from '../../ui/element/focus.js';
import { isImeKey } from '../../ui/element/keys.js';
import { indexAfter } from './row-moves.js';
import type { RowMode } from './thread-row.js';
import type { ThreadSearch } from './thread-search.js';

/** Which row the keyboard is at, and what that row shows. */
export class RowFocus implements ReactiveController {
  /** The rows in the order in which they are drawn. */
  rows: readonly ThreadInfo[] = [];
  activeId?: string;
  mode?: RowMode;
  #focused: { row: Element; index: number } | null = null;

  constructor(
    private readonly host: LitElement,
    private readonly search: ThreadSearch,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    const row = this.find('.row:has(:focus)');
    this.#focused = row && { row, index: this.indexOf(row.dataset.id) };
  }

  hostUpdated(): void {
    // The row that had focus may be deleted in another tab, or cease to match the search.
    if (this.#focused?.row.isConnected !== false) return;
    const successor = this.rows[this.#focused.index] ?? this.rows.at(-1);
    (this.#rowOf(successor?.id)?.querySelector('button') ?? this.host).focus();
  }

  indexOf(id?: string): number {
    return this.rows.findIndex((row) => row.id === id);
  }

  find(selector: string): HTMLElement | null {
    return this.host.shadowRoot?.querySelector(selector) ?? null;
  }

  /** Makes a row the one that Tab stops at. Resolves once that is drawn. */
  select(id?: string, mode?: RowMode): Promise<unknown> {
    this.activeId = id;
    this.mode = mode;
    this.host.requestUpdate();
    return this.host.updateComplete;
  }

  /** Selects a row and puts focus in it. */
  async enter(id?: string, mode?: RowMode): Promise<void> {
    await this.select(id, mode);
    const row = this.#rowOf(id);
    const target = row?.querySelector<HTMLElement>(mode === 'menu' ? '.menu button' : 'input, button');
    (target ?? this.host).focus();
    row?.scrollIntoView({ block: 'nearest' });
    if (target instanceof HTMLInputElement) target.select();
  }

  readonly handleFocusOut = (event: FocusEvent): void => {
    if (this.mode === 'menu' && hasLeft(event)) void this.select(this.activeId);
  };

  readonly handleKeydown = (event: KeyboardEvent): void => {
    if (isImeKey(event)) return;
    const { key } = event;
    const target = event.target as HTMLElement;
    const id = target.closest<HTMLElement>('.row')?.dataset.id;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const sibling =
      target.matches('.menu *') && (step === 1 ? target.nextElementSibling : target.previousElementSibling);
    const next = this.rows[indexAfter(key, this.indexOf(id), this.rows.length)];
    if (key === 'Escape' && id && this.mode) void this.enter(id);
    else if (key === 'Escape' && this.search.query) this.search.start('');
    else if (this.mode === 'rename') return;
    else if (key === 'F2' && id) void this.enter(id, 'rename');
    else if (step && sibling) (sibling as HTMLElement).focus();
    else if (next) void this.enter(next.id);
    else return;
    event.preventDefault();
  };

  #rowOf(id = ''): HTMLElement | null {
    return this.find(`[data-id="${CSS.escape(id)}"]`);
  }
}
