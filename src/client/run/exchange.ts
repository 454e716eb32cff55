import { type AgentError, errorFrom } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import { wait } from '../../core/timers.js';

/** After the finishing event, how long silence on an open connection is taken to mean that nothing follows. */
const LINGER_MS = 500;

export const COMPLETED: RunEnd = { type: 'run-end', status: 'completed' };
const SEVERITY = { completed: 0, interrupted: 1, failed: 2 };

export interface ExchangeHost {
  /** An event of the reply, other than its end. */
  receive(event: AgentEvent): void;
  /** Whether an approval waits that an open reply is paused for. */
  isPaused(): boolean;
  /** For how many more milliseconds a failure may only mean that the page is being left. */
  doubtsFor(): number;
  /** The outcome is known. If it is `completed` the connection may still be open, and bring more. */
  settle(outcome: RunEnd): void;
}

interface Reply {
  /** An answer that is on its way, and may yet bring the reply in which the run goes on. */
  isAwaited: boolean;
}

/**
 * Reads the reply to one request and decides how it ended. A finishing event is not the last word: an error or
 * another run can follow it in the same body. Where answers are requests of their own, their replies join in,
 * and the one that spoke last decides.
 */
export class Exchange {
  readonly #controller = new AbortController();
  readonly #open = new Set<Reply>();
  #lead?: Reply;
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

  /** Reads a reply to its end. `onRefused` is for an answer: its failure to get through leaves the other replies be. */
  async read(events: AsyncIterable<AgentEvent>, onRefused?: (error: AgentError) => void): Promise<void> {
    const reply: Reply = { isAwaited: Boolean(onRefused) };
    let isDelivered = false;
    this.#lead ??= reply;
    this.#open.add(reply);
    try {
      for await (const event of events) {
        if (this.signal.aborted) return;
        isDelivered = true;
        this.#take(reply, event);
      }
    } catch (thrown) {
      const doubt = this.host.doubtsFor();
      if (doubt > 0) await wait(doubt, this.signal).catch(() => undefined);
      if (this.signal.aborted) return;
      const error = errorFrom(thrown);
      const isAlone = this.#open.size === 1;
      if (onRefused && !isDelivered && !(isAlone && this.#lead === reply)) onRefused(error);
      else if (isAlone || this.#lead === reply) this.#hold({ type: 'run-end', status: 'failed', error });
    }
    this.#open.delete(reply);
    this.#review();
  }

  #take(reply: Reply, event: AgentEvent): void {
    if (event.type === 'answer-accept') return this.host.receive(event);
    reply.isAwaited = false;
    if (event.type === 'run-end') {
      const isAgentsError = event.status === 'failed' && event.error?.code !== 'cut_off';
      if (this.#lead === reply || isAgentsError) this.#hold(event);
    } else {
      const hasMoved = this.#lead !== reply;
      const { status, error } = this.#outcome ?? COMPLETED;
      const goesOn =
        status === 'failed' ? hasMoved && error?.code === 'cut_off' : hasMoved || event.type === 'run-start';
      if (goesOn) this.#outcome = undefined;
      this.#lead = reply;
      this.host.receive(event);
    }
    this.#review();
  }

  #hold(outcome: RunEnd): void {
    if (!this.#outcome || SEVERITY[outcome.status] > SEVERITY[this.#outcome.status]) this.#outcome = outcome;
  }

  #review(): void {
    clearTimeout(this.#timer);
    const outcome = this.#outcome ?? (this.#open.size ? undefined : COMPLETED);
    if (!outcome || this.signal.aborted) return;
    if (outcome.status !== 'failed' && this.#open.size && this.host.isPaused()) return;
    if ([...this.#open].some(({ isAwaited }) => isAwaited)) return;

    const settle = (isOver: boolean): void => {
      if (isOver) this.abort();
      this.host.settle(outcome);
    };
    if (!this.#lead || !this.#open.has(this.#lead)) settle(true);
    else this.#timer = setTimeout(() => settle(outcome.status !== 'completed'), LINGER_MS);
  }
}
