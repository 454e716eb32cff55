import type { AgentStore, Message } from '../../toolkit/core.js';
import type { ThreadChange } from '../../toolkit/history.js';

type Snapshot = ReturnType<AgentStore['getSnapshot']>;
type Changes = Pick<ThreadChange, 'messages' | 'branches'>;

/** The messages and branches that storage has. The store never changes an object, so identity tells what differs. */
export class SavedMessages {
  /** By index in the whole conversation. */
  readonly #messages: (Message | undefined)[] = [];
  #history?: Snapshot['history'];

  constructor(private branches?: Snapshot['branches']) {}

  /** These came from storage. */
  noteLoaded(start: number, messages: readonly Message[]): void {
    messages.forEach((message, index) => (this.#messages[start + index] = message));
  }

  /** What storage lacks of a snapshot whose messages begin at `start`, and of the `earlier` ones before it. */
  changesIn({ history, turn, branches }: Snapshot, start: number, earlier: readonly Message[]): Changes {
    const changedIn = (messages: readonly Message[], from: number): Changes['messages'] =>
      messages.flatMap((message, at) => (message === this.#messages[from + at] ? [] : { index: from + at, message }));
    return {
      messages: [
        ...changedIn(earlier, 0),
        ...(history === this.#history ? [] : changedIn(history, start)),
        ...changedIn(turn, start + history.length),
      ],
      branches: branches === this.branches ? undefined : [...branches],
    };
  }

  noteWritten({ history, branches }: Snapshot, { head, messages }: ThreadChange): void {
    for (const { index, message } of messages) this.#messages[index] = message;
    this.#messages.length = head.length;
    this.#history = history;
    this.branches = branches;
  }
}
