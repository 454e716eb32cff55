import type { Answer } from '../../core/events.js';
import { keyOf } from '../../core/store/records.js';
import type { AgentStore } from '../../core/store/store.js';
import type { QuestionPart, ToolPart } from '../../core/transcript.js';
import type { ClientOptions } from '../options.js';

const approvalKeyOf = (call: ToolPart): string => `${keyOf(call)}:${call.approval?.id}`;

/** The tools that the user allows for the rest of this conversation. Their calls are approved automatically. */
export class AlwaysAllowed {
  /** Tool names, each with the key of the tool that had the name when it was allowed. */
  readonly #names = new Map<string, string | undefined>();
  /** Approvals that were decided once. If one reopens because that could not be sent, only the user decides it. */
  readonly #answered = new Set<string>();
  /** Rounds of approvals since the user last acted. At the limit, the card asks again. */
  #rounds = 0;
  #isApproving = false;
  #unsubscribe?: () => void;

  constructor(
    private readonly store: AgentStore,
    private readonly options: ClientOptions,
    private readonly respond: (id: string, answer: Answer) => unknown,
  ) {}

  get names(): string[] {
    return this.options.alwaysAllow ? [...this.#names.keys()] : [];
  }

  /** Asks again before this tool runs, or before any does. */
  revoke(name?: string): void {
    if (name === undefined) this.#names.clear();
    else this.#names.delete(name);
  }

  /** Records an answer, and returns it without `always`, so that sending it again grants nothing. */
  note(part: ToolPart | QuestionPart, answer: Answer): Answer {
    if (!this.#isApproving) this.#rounds = 0;
    if (part.type !== 'tool') return answer;
    this.#answered.add(approvalKeyOf(part));
    if (!('approved' in answer)) return answer;
    const { always, ...once } = answer;
    if (always && once.approved && this.options.alwaysAllow) this.#grant(part);
    return once;
  }

  close(): void {
    this.revoke();
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  #grant({ name, approval }: ToolPart): void {
    this.#names.set(name, approval?.toolKey);
    this.#unsubscribe ??= this.store.onEvent(({ type }) => {
      if (type === 'restore') this.close();
      if (type === 'run-start' && !this.#isApproving) this.#rounds = 0;
      // Deferred, so that the other listeners get the request before its decision.
      if (type === 'approval-request') queueMicrotask(this.#approveWaiting);
    });
    queueMicrotask(this.#approveWaiting);
  }

  readonly #approveWaiting = (): void => {
    const isDue = (part: ToolPart | QuestionPart): part is ToolPart =>
      part.type === 'tool' &&
      this.names.includes(part.name) &&
      this.#names.get(part.name) === part.approval?.toolKey &&
      !this.#answered.has(approvalKeyOf(part)) &&
      (part.approval?.expiresAt ?? Infinity) > Date.now();
    const due = this.store.getSnapshot().waiting.filter(isDue);
    if (!due.length || ++this.#rounds > this.store.limits.toolRounds) return;
    this.#isApproving = true;
    for (const { id, approval } of due) this.respond(approval?.id ?? id, { approved: true });
    this.#isApproving = false;
  };
}
