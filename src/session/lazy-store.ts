import { errorFrom } from '../core/errors.js';
import type { AgentEvent, EventOf } from '../core/events.js';
import { mappingOf } from '../core/reducers/call-mapping.js';
import { onRegistryChange } from '../core/registry/changes.js';
import { loadService } from '../core/registry/load-part.js';
import { RULES } from '../core/store/reduce.js';
import { prefetchReducers, rareReducers } from '../core/store/rules.js';
import { AgentStore } from '../core/store/store.js';
import { wait } from '../core/util/timers.js';

const LOAD_RETRY_MS = 1_000;

const loadReducers = (): Promise<unknown> => loadService('reducers');

/** A lazy page's store. An event that needs the service `reducers` waits for it, and so do all later events. */
export class LazyStore extends AgentStore {
  #held: AgentEvent[] = [];
  /** A restored conversation has a plan or a mapped call, which an event about any call may change. */
  #hasMapped = false;
  readonly #applyNow = (this as AgentStore).apply;

  override readonly apply = (event: AgentEvent): void => {
    if (event.type === 'restore') return this.#restore(event);
    this.#release();
    if (!this.#mustWait(event)) this.#applyNow(event);
    else this.#hold(event);
    // Retry or an answer may come next.
    if (event.type === 'run-end' ? event.status !== 'completed' : /^(approval-request|question)$/.test(event.type))
      prefetchReducers();
  };

  get isHolding(): boolean {
    return this.#held.length > 0;
  }

  /** A response would be lost with a failed load, so that gets a second try. */
  override loadFor(event: AgentEvent, signal: AbortSignal): Promise<unknown> | undefined {
    if (!this.#mustWait(event)) return undefined;
    return loadReducers().catch(() => wait(LOAD_RETRY_MS, signal).then(loadReducers));
  }

  #mustWait(event: AgentEvent): boolean {
    if (rareReducers()) return false;
    if (this.isHolding) return true;
    const { type, call, name = call?.name ?? '' } = event as { type: string; name?: string; call?: { name: string } };
    if (type === 'data') return /^(task|artifact)$/i.test(name);
    return !(type in RULES) || ('toolCallId' in event && (this.#hasMapped || this.#isMapped(name)));
  }

  #isMapped(name: string): boolean {
    return Boolean(mappingOf(this.toolParts, name));
  }

  /** It takes effect at once, and what was held goes with the conversation that it replaces. */
  #restore(event: EventOf<'restore'>): void {
    const held = this.#held;
    this.#held = [];
    try {
      this.#applyNow(event);
    } catch (thrown) {
      this.#held = held;
      throw thrown;
    }
    if (rareReducers() || !this.getSnapshot().messages.length) return;
    this.#hasMapped =
      this.getParts('task').length > 0 || this.getParts('tool').some(({ name }) => this.#isMapped(name));
    // A turn that was live shows as stopped until it can be restored in full.
    if (event.wasLive || event.isLiveElsewhere) this.#hold(event);
    else prefetchReducers();
  }

  /** After a failed load, the registry announces a change when it is time to try again. */
  #hold(event: AgentEvent): void {
    if (this.#held.push(event) > 1) return;
    let failure: unknown;
    const unwatch = onRegistryChange(() => {
      if (this.isHolding && !rareReducers()) return prefetchReducers();
      unwatch();
      if (failure && this.getSnapshot().error === failure) this.#applyNow({ type: 'error-clear' });
      this.#release();
    });
    // With no such answer, this event only sets the error.
    loadReducers().catch((thrown: unknown) => {
      if (this.isHolding) this.#applyNow({ type: 'answer-withdraw', id: '', error: (failure = errorFrom(thrown)) });
    });
  }

  #release(): void {
    while (this.isHolding && rareReducers()) this.#applyNow(this.#held.shift() as AgentEvent);
  }
}
