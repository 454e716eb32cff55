// The states of a client, and every transition between them. Each transition also applies the event that moves the
// store's run to the matching phase (see `core/store/life-cycle.ts`), so that the two cannot disagree.
//
//   idle ── start ──▶ requesting ── runTools ──▶ running-tools ── request ──▶ requesting
//   idle ── startTools ──▶ running-tools          any state ── end, abandon ──▶ idle
import type { RunEnd } from '../../core/events.js';
import { withoutUndefined } from '../../core/json/json.js';
import type { AgentStore } from '../../core/store/store.js';
import type { RunResult } from '../options.js';

type Waiter = (result: RunResult) => void;

/** Sends an answer as a request of its own. */
type QueuedAnswer = () => void;

type State =
  /** There is no run. An approval may wait, and a connection that is still open may start the next run. */
  | { name: 'idle' }
  /** A request is being sent, or its response read. */
  | { name: 'requesting'; waiters: Waiter[] }
  /** The page's tools are working. Answers given meanwhile are sent once they are done. */
  | { name: 'running-tools'; waiters: Waiter[]; queued: QueuedAnswer[] };

const IDLE: State = { name: 'idle' };

/**
 * A store's listener may stop the run or start another during any transition. So each sets the state before it applies
 * its event, and those that go on with a run say whether it is still the same one afterwards.
 */
export class RunState {
  #state = IDLE;

  constructor(
    private readonly store: AgentStore,
    private readonly onEnd: (result: RunResult) => void,
  ) {}

  get isLive(): boolean {
    return this.#state !== IDLE;
  }

  /** The result of the live run, or else what the conversation shows now. */
  result(): Promise<RunResult> {
    return new Promise((resolve) => (this.isLive ? this.#waiters.push(resolve) : resolve(resultIn(this.store))));
  }

  /** Starts a run with a request, and gives its result. */
  start(): Promise<RunResult> {
    // A session shows the run as submitted while the client loads.
    const isShown = !this.isLive && this.store.getSnapshot().running;
    this.#state = { name: 'requesting', waiters: this.#waiters };
    const result = this.result();
    if (!isShown) this.store.apply({ type: 'run-start' });
    return result;
  }

  /** Starts a run with the page's tools, as after the approval of one, and gives its result. */
  startTools(): Promise<RunResult> {
    this.#state = { name: 'running-tools', waiters: this.#waiters, queued: [] };
    const result = this.result();
    this.store.apply({ type: 'run-start', inPage: true });
    return result;
  }

  /** The response is complete, so the page's tools may run. Says whether the run goes on. */
  runTools(): boolean {
    return this.#advance('requesting', { name: 'running-tools', waiters: this.#waiters, queued: [] }, 'reply-end');
  }

  /** Holds an answer back while tools are running. Says whether it did. */
  queue(answer: QueuedAnswer): boolean {
    return 'queued' in this.#state && this.#state.queued.push(answer) > 0;
  }

  get queued(): readonly QueuedAnswer[] {
    return 'queued' in this.#state ? this.#state.queued : [];
  }

  /** The tools are done, and the run goes on with another request. Says whether it does. */
  request(): boolean {
    return this.#advance('running-tools', { name: 'requesting', waiters: this.#waiters }, 'run-continue');
  }

  /** Ends the run. Without one, it still cancels what waits for the user. */
  end(event: RunEnd, status: RunResult['status']): void {
    const announce = this.#leave();
    this.store.apply(event);
    announce(withoutUndefined({ status, error: event.error }));
  }

  /** Ends the run without touching the store, whose conversation has been replaced. */
  abandon(): void {
    this.#leave()({ status: 'interrupted' });
  }

  get #waiters(): Waiter[] {
    return 'waiters' in this.#state ? this.#state.waiters : [];
  }

  #advance(from: State['name'], next: State, type: 'reply-end' | 'run-continue'): boolean {
    if (this.#state.name !== from) return false;
    this.#state = next;
    this.store.apply({ type });
    return this.#state === next;
  }

  /** Goes idle, and returns the way to announce the result of the run that was live. */
  #leave(): Waiter {
    const listeners = this.isLive ? [...this.#waiters, this.onEnd] : [];
    this.#state = IDLE;
    return (result) => listeners.forEach((listener) => listener(result));
  }
}

function resultIn(store: AgentStore): RunResult {
  const { error, waiting, turn } = store.getSnapshot();
  if (error) return { status: 'failed', error };
  if (waiting.length) return { status: 'waiting_confirmation' };
  return { status: turn.at(-1)?.status === 'interrupted' ? 'interrupted' : 'completed' };
}
