import { type AgentError, errorFrom } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import { wait } from '../../core/util/timers.js';

/** After the finishing event, how long silence on an open connection is taken to mean that nothing follows. */
const LINGER_MS = 500;

export const COMPLETED: RunEnd = { type: 'run-end', status: 'completed' };
const SEVERITY = { completed: 0, interrupted: 1, failed: 2 };

export interface ExchangeHost {
  /** What to wait for before an event can be received, if anything. */
  loadFor(event: AgentEvent): Promise<unknown> | undefined;
  /** An event of the response, other than its end. */
  receive(event: AgentEvent): void;
  /** Whether an open response is paused until an approval is decided. */
  isPaused(): boolean;
  /** How many milliseconds to hold a failure back, because it may only mean that the page is unloading. */
  errorDelay(): number;
  /** The outcome is known. If it is `completed` the connection may still be open, and bring more. */
  settle(outcome: RunEnd): void;
}

interface OpenResponse {
  /** It belongs to an answer and has had no event yet. The run may still go on in it. */
  isAwaited: boolean;
}

/**
 * Reads the response to one request and decides how it ended. An error or another run can follow a finishing event
 * in the same body. Where answers are requests of their own, their responses are read here too, and the one that sent
 * the latest event decides.
 */
export class Exchange {
  readonly #controller = new AbortController();
  readonly #open = new Set<OpenResponse>();
  #current?: OpenResponse;
  #outcome?: RunEnd;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: ExchangeHost) {}

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Closes every connection. Nothing reaches the host after this. */
  abort(): void {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }

  /** Reads a response to its end. With `onRefused`, a failure before its first event does not fail the others. */
  async read(events: AsyncIterable<AgentEvent>, onRefused?: (error: AgentError) => void): Promise<void> {
    const response: OpenResponse = { isAwaited: Boolean(onRefused) };
    let isDelivered = false;
    this.#current ??= response;
    this.#open.add(response);
    try {
      for await (const event of events) {
        const loading = this.host.loadFor(event);
        if (loading) await loading;
        if (this.signal.aborted) return;
        isDelivered = true;
        this.#handle(response, event);
      }
    } catch (thrown) {
      const delay = this.host.errorDelay();
      if (delay > 0) await wait(delay, this.signal).catch(() => undefined);
      if (this.signal.aborted) return;
      const error = errorFrom(thrown);
      const isAlone = this.#open.size === 1;
      if (onRefused && !isDelivered && !(isAlone && this.#current === response)) onRefused(error);
      else if (isAlone || this.#current === response) this.#recordOutcome({ type: 'run-end', status: 'failed', error });
    }
    this.#open.delete(response);
    this.#settleIfDone();
  }

  #handle(response: OpenResponse, event: AgentEvent): void {
    if (event.type === 'answer-accept') return this.host.receive(event);
    response.isAwaited = false;
    if (event.type === 'run-end') {
      const isAgentsError = event.status === 'failed' && event.error?.code !== 'cut_off';
      if (this.#current === response || isAgentsError) this.#recordOutcome(event);
    } else {
      const hasMoved = this.#current !== response;
      const { status, error } = this.#outcome ?? COMPLETED;
      const goesOn =
        status === 'failed' ? hasMoved && error?.code === 'cut_off' : hasMoved || event.type === 'run-start';
      if (goesOn) this.#outcome = undefined;
      this.#current = response;
      this.host.receive(event);
    }
    this.#settleIfDone();
  }

  #recordOutcome(outcome: RunEnd): void {
    if (!this.#outcome || SEVERITY[outcome.status] > SEVERITY[this.#outcome.status]) this.#outcome = outcome;
  }

  #settleIfDone(): void {
    if (this.#timer) clearTimeout(this.#timer);
    const outcome = this.#outcome ?? (this.#open.size ? undefined : COMPLETED);
    if (!outcome || this.signal.aborted) return;
    if (outcome.status !== 'failed' && this.#open.size && this.host.isPaused()) return;
    if ([...this.#open].some(({ isAwaited }) => isAwaited)) return;

    const settle = (isOver: boolean): void => {
      if (isOver) this.abort();
      this.host.settle(outcome);
    };
    if (!this.#current || !this.#open.has(this.#current)) settle(true);
    else this.#timer = setTimeout(() => settle(outcome.status !== 'completed'), LINGER_MS);
  }
}
