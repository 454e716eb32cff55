import type { Answer } from '../../core/events.js';
import { keyOf } from '../../core/store/records.js';
import type { AgentStore } from '../../core/store/store.js';
import type { PageTool } from '../../core/tools.js';
import type { Part, ToolPart } from '../../core/transcript.js';

const signatureOf = ({ name, input = {} }: ToolPart): string => JSON.stringify([name, input]);

/**
 * Decides whether a page tool may run. A grant is for one call with the tool and input that were approved, and is
 * spent when the call runs. Grants live only here, so nothing that a stream or a transcript says can make one.
 * It belongs to the client, and not to the tools' feature, because it has to see each restore from the start.
 */
export class Gate {
  /** By the store's key of the call, which never repeats. */
  readonly #grants = new Map<string | undefined, string>();
  /** The calls that need a grant whatever their tool says: those that have run, and those that were restored. */
  #needGrant = new Set<string | undefined>();

  constructor(store: AgentStore) {
    const reset = (): void => {
      this.#grants.clear();
      this.#needGrant = new Set(store.getParts('tool').map(keyOf));
    };
    reset();
    store.onEvent(({ type }) => (type === 'restore' || type === 'branch') && reset());
  }

  /** Records the decision of the user, or of a rule of theirs, on the call as it was shown. */
  recordDecision(shown: Part, answer: Answer): void {
    this.#grants.delete(keyOf(shown));
    if (shown.type !== 'tool' || !('approved' in answer) || !answer.approved) return;
    const { input = shown.input } = answer;
    this.#grants.set(keyOf(shown), signatureOf({ ...shown, input }));
  }

  /** Says whether this call may run now, and spends its grant. If it may not, the user has to be asked. */
  async mayRun(call: ToolPart, { needsApproval }: PageTool): Promise<boolean> {
    const key = keyOf(call);
    const isGranted = this.#grants.get(key) === signatureOf(call);
    const isNew = !this.#needGrant.has(key);
    this.#grants.delete(key);
    this.#needGrant.add(key);
    if (isGranted || !isNew) return isGranted;
    // The function gets a copy, so that it cannot change what runs.
    return !(typeof needsApproval === 'function'
      ? await needsApproval(structuredClone(call.input ?? {}))
      : needsApproval);
  }
}
