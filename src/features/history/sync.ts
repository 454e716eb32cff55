import { asId } from '../../toolkit/history.js';
import type { TabMessage } from './other-tabs.js';
import type { Scope } from './scope.js';
import { readError } from './storage/read-page.js';
import { throttle } from './throttle.js';

/** Keeps a page in step with other tabs, other devices, and the other pages of its own tab. */
export class Sync {
  readonly #watch = new AbortController();
  readonly #refresh = throttle(() => this.scope.refresh());
  /** The journal took all that was unsaved when the page was last hidden. */
  #isInJournal = false;
  /** The page is in the back-forward cache. */
  #isAway = false;

  /** `retry` tries again whatever has failed. */
  constructor(
    private readonly scope: Scope,
    retry: () => Promise<unknown>,
  ) {
    const { signal } = this.#watch;
    const on = (type: string, listener: (event: Event) => unknown, capture?: boolean): void =>
      globalThis.addEventListener?.(type, listener, { signal, capture });
    // Nobody asked for it, so a failure is not reported.
    const wake = throttle(() => Promise.allSettled([retry(), this.catchUp()]));
    on('pagehide', () => this.#handleHide());
    const comeBack = (): unknown => this.#isAway && this.#read(() => this.#handleReturn());
    on('pageshow', comeBack);
    // It becomes visible first, and must give way before anything saves on that event.
    on('visibilitychange', () => document.hidden || comeBack(), true);
    // Another tab has gone and left changes. Written after this tab's next message, they would become a copy.
    on('storage', (event) => (event as StorageEvent).key?.includes(':unsaved:') && scope.recover());
    for (const type of ['focus', 'online', 'visibilitychange'])
      on(type, () => document.hidden || this.#isAway || wake());
    const unsubscribe = scope.location?.storage.subscribe?.((id) => this.#handleMessage({ id: asId(id) }));
    // A host in plain JavaScript may give nothing.
    if (typeof unsubscribe === 'function') signal.addEventListener('abort', () => unsubscribe());
    scope.tabs.listen(this.#handleMessage);
  }

  close(): void {
    // The default reason is an error, whose stack would keep the element that closed this alive.
    this.#watch.abort('closed');
    this.scope.tabs.close();
  }

  async catchUp(): Promise<void> {
    const { open, pinnedId } = this.scope;
    if (!open.isEmpty || pinnedId) await open.refresh();
    await this.#refresh();
  }

  #read(work: () => Promise<unknown>): void {
    if (!this.#watch.signal.aborted) void this.scope.problems.attempt(work, readError);
  }

  readonly #handleMessage = ({ id, isDeleted }: TabMessage): void =>
    this.#read(async () => {
      const { scope } = this;
      const { open, archive } = scope;
      if (isDeleted) {
        const undoLateWrite = (!id || id === open.id) && open.noteDeleted();
        if (id) scope.setAside(id);
        else scope.forget();
        archive.writes.abandon(id);
        archive.held.forget(id);
        if (undoLateWrite) await undoLateWrite();
      } else if (id) {
        // It may be back through Undo.
        await scope.reopen(id);
        if (id === open.id) await open.refresh();
      } else {
        return this.catchUp();
      }
      await this.#refresh();
    });

  #handleHide(): void {
    const { open, archive, tabs } = this.scope;
    this.#isAway = true;
    open.hide();
    this.#isInJournal = archive.held.writeJournal(open.unsaved);
    // A message would make the browser drop the page from its back-forward cache.
    tabs.close();
  }

  /** The page has come from the back-forward cache. It shows what a reload would, and stays as it is where that is the same. */
  async #handleReturn(): Promise<void> {
    const { scope } = this;
    const { open } = scope;
    this.#isAway = false;
    const pick = scope.lastShown.recall();
    scope.tabs.listen(this.#handleMessage);
    open.giveWay(this.#isInJournal);
    scope.drafts.notes.reload();
    scope.showDraft();
    await scope.recover(this.#isInJournal);
    const wasEmpty = open.isEmpty;
    if (!wasEmpty) await open.refresh(true);
    await scope.refresh();
    if (scope.isRetired) return;
    // The visitor ended the chat on a later page, so Undo and unsent files must go too.
    if (!wasEmpty && !scope.items.length) scope.forget();
    const id = scope.pinnedId ?? pick(scope.items);
    if (id === open.id || (!id && open.isEmpty)) return;
    scope.host.onSwitch();
    scope.show(id);
  }
}
