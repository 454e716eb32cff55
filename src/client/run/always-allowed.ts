import type { Answer } from '../../core/events.js';
import { copyJson, sameJson } from '../../core/json/json.js';
import { covers, meaningOf, type Permission } from '../../core/permissions.js';
import { keyOf } from '../../core/store/records.js';
import type { AgentStore } from '../../core/store/store.js';
import type { Part, QuestionPart, ToolPart } from '../../core/transcript.js';
import type { ClientOptions } from '../options.js';

const approvalKeyOf = (call: ToolPart): string => `${keyOf(call)}:${call.approval?.id}`;

const ruleFor = (call: ToolPart, rules: Permission[]): Permission | undefined =>
  rules.find((rule) => !call.approval?.answeredByUser && covers(rule, call) && rule.toolKey === call.approval?.toolKey);

/** Approves the calls that the host's rules cover, and those that the user allows for the rest of this conversation. */
export class AlwaysAllowed {
  #granted: Permission[] = [];
  /** The host's rules that were revoked, or are malformed. */
  readonly #void = new Set<unknown>();
  /** Approvals that were asked while this page was open. The host's rules approve no stored one. */
  readonly #asked = new Set<string>();
  /** Approvals that were decided once. If one reopens because that could not be sent, only the user decides it. */
  readonly #answered = new Set<string>();
  /** Rounds of approvals since the user last acted. At the limit, the card asks again. */
  #rounds = 0;
  #isApproving = false;

  constructor(
    private readonly store: AgentStore,
    private readonly options: ClientOptions,
    private readonly respond: (id: string, answer: Answer) => unknown,
  ) {
    store.onEvent(({ type }) => {
      if (type === 'restore') this.close();
      if (type === 'run-start' && !this.#isApproving) this.#rounds = 0;
    });
  }

  /** The tools whose every call is approved. */
  get names(): string[] {
    return [...new Set(this.#rules.flatMap((rule) => ('input' in rule ? [] : rule.tool)))];
  }

  /** @internal */
  permissionFor(call: ToolPart): Permission | undefined {
    return ruleFor(call, this.#rules);
  }

  /** Asks again before this tool runs with this input, or with any, or before any tool does. */
  revoke(name?: string, input?: Permission['input']): void {
    const ended = this.#rules.filter(
      (rule) => name === undefined || (input === undefined ? rule.tool === name : covers(rule, { name, input })),
    );
    for (const rule of ended) this.#void.add(rule);
    if (ended.length) this.#report();
  }

  /** Records an answer, and returns it without `always`, so that sending it again grants nothing. */
  note(part: ToolPart | QuestionPart, answer: Answer): Answer {
    if (!this.#isApproving) this.#rounds = 0;
    if (part.type !== 'tool') return answer;
    this.#answered.add(approvalKeyOf(part));
    if (!('approved' in answer)) return answer;
    const { always, ...once } = answer;
    if (always && once.approved && this.options.alwaysAllow) {
      const input = always === 'input' ? meaningOf(once.input ?? part.input) : undefined;
      this.#granted.push(copyJson({ tool: part.name, input, toolKey: part.approval?.toolKey }));
      // Deferred, so that the host hears of it once the answer is in the store.
      queueMicrotask(this.#report);
      this.review();
    }
    return once;
  }

  /**
   * Approves what is covered, once the other listeners have had the request. `asked` has just begun to wait.
   * @internal
   */
  review(asked?: Part): void {
    if (asked?.type === 'tool') this.#asked.add(approvalKeyOf(asked));
    queueMicrotask(this.#approveWaiting);
  }

  close(): void {
    this.#granted = [];
  }

  /** The host's rules, then the user's. */
  get #rules(): Permission[] {
    const { permissions, alwaysAllow } = this.options;
    const given = [permissions ?? []].flat().filter((rule) => {
      // A misspelt `input` must not allow the whole tool.
      const { tool, input, toolKey, ...unknown } = { ...rule };
      if (!this.#void.has(rule) && (!tool || Object.keys(unknown).length)) {
        console.error('A permission has a tool, and may have input and toolKey.', rule);
        this.#void.add(rule);
      }
      return !this.#void.has(rule);
    });
    // A rule that the host has kept is the host's from then on, and ends when the host drops it.
    this.#granted = this.#granted.filter(
      (rule) => alwaysAllow && !this.#void.has(rule) && !given.some((kept) => sameJson(kept, rule)),
    );
    return given.concat(this.#granted);
  }

  readonly #report = (): void => this.options.onPermissionsChange?.(copyJson(this.#rules));

  readonly #approveWaiting = (): void => {
    const rules = this.#rules;
    const isDue = (part: ToolPart | QuestionPart): part is ToolPart =>
      part.type === 'tool' &&
      !!ruleFor(part, this.#asked.has(approvalKeyOf(part)) ? rules : this.#granted) &&
      !this.#answered.has(approvalKeyOf(part)) &&
      (part.approval?.expiresAt ?? Infinity) > Date.now();
    const due = this.store.getSnapshot().waiting.filter(isDue);
    if (!due.length || ++this.#rounds > this.store.limits.toolRounds) return;
    this.#isApproving = true;
    for (const { id, approval } of due) this.respond(approval?.id ?? id, { approved: true });
    this.#isApproving = false;
  };
}
