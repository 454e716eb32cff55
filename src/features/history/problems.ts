import type { AgentError } from '../../toolkit/core.js';
import { storageError } from './storage/read-page.js';

/** The error that a history reports, and when that is over. */
export class Problems {
  error?: AgentError;
  /** Storage has worked since the error was reported. */
  hasRecovered = false;
  /** The conversation that was on show then. */
  #threadId?: string;

  constructor(
    private readonly getThreadId: () => string,
    readonly onChange: () => void,
  ) {}

  /** Says whether it worked. If not, `error` says why. */
  async attempt(work: () => Promise<unknown>, explain = storageError): Promise<boolean> {
    try {
      await work();
      this.onChange();
      return true;
    } catch (thrown) {
      this.report(explain(thrown));
      return false;
    }
  }

  report(error: AgentError | undefined): void {
    if (error?.code !== this.error?.code || error?.key !== this.error?.key) this.error = error;
    this.#threadId = this.getThreadId();
    this.hasRecovered = false;
    this.onChange();
  }

  /** A failure is over once nothing fails any more. Any other notice is about one conversation, and stays with it. */
  review(isFailing: boolean): void {
    const { code = '', key } = this.error ?? {};
    const hasMovedOn = this.#threadId !== this.getThreadId();
    // Only a failure to read has a key.
    if (/failed|full/.test(code) ? !isFailing && (this.hasRecovered || (key && hasMovedOn)) : hasMovedOn)
      this.error = undefined;
  }
}
