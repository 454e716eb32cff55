import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { AgentStore } from '../../core/store/store.js';
import { sameFields } from '../element/same-fields.js';
import { viewStateOf } from '../../session/view-state.js';

const due = new Set<() => void>();

/** The one place that waits for a frame. Lit's update follows in a microtask, before that frame is painted. */
function inNextFrame(check: () => void): void {
  if (!due.size) {
    requestAnimationFrame(() => {
      const checks = [...due];
      due.clear();
      for (const dueCheck of checks) dueCheck();
    });
  }
  due.add(check);
}

/** Redraws its host, at most once a frame, when one of the values that it selects from a store has changed. */
export class StoreController<T extends Record<string, unknown>> implements ReactiveController {
  /** What `select` gave for the update in hand. */
  value?: T;
  #store?: AgentStore;
  #unsubscribers: (() => void)[] = [];

  /**
   * `getStore` gives nothing while the host has data of its own. `patch` may draw a change by itself, which saves the
   * update, and says whether it did.
   */
  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly getStore: () => AgentStore | undefined,
    private readonly select: (store: AgentStore) => T,
    private readonly patch?: (store: AgentStore) => boolean,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    const store = this.getStore();
    this.#follow(this.host.isConnected ? store : undefined);
    this.value = store && this.select(store);
  }

  hostDisconnected(): void {
    this.#follow(undefined);
  }

  #follow(store: AgentStore | undefined): void {
    if (store === this.#store) return;
    for (const unsubscribe of this.#unsubscribers) unsubscribe();
    this.#store = store;
    const schedule = (): void => inNextFrame(this.#check);
    this.#unsubscribers = store ? [store.subscribe(schedule), viewStateOf(store).subscribe(this.#check)] : [];
  }

  readonly #check = (): void => {
    const store = this.#store;
    if (store && !sameFields(this.select(store), this.value) && !this.patch?.(store)) this.host.requestUpdate();
  };
}
