import type { Answer } from '../../core/events.js';
import { copyJson } from '../../core/json/json.js';
import { keyOf } from '../../core/store/records.js';
import type { AgentStore } from '../../core/store/store.js';
import { isReplay } from '../../core/store/tap.js';
import { type Part, requestIdOf, type ToolPart } from '../../core/transcript.js';
import { ask } from '../element/events.js';
import type { Session } from '../element/session-context.js';
import { pageToolOf } from './tool-title.js';

export const isWaiting = (part: Part): boolean => 'status' in part && part.status === 'waiting_confirmation';

/** The one way from a button or a view to the session, for an approval's decision or the answer to a question. */
export class Responder {
  /** The part as it was when it was answered. Until it changes, it cannot be answered again. */
  #answered?: Part;
  /** A result that the user gave while the reply was still arriving, and the call as it was shown then. */
  #early?: [shown: string, answer: Answer];

  constructor(
    private readonly host: Element & { requestUpdate(): void },
    private readonly getTarget: () => { session?: Session; store?: AgentStore },
  ) {}

  /** A recording has all its answers already. */
  hasAnswered(part: Part): boolean {
    return this.#answered === part || isReplay(this.getTarget().store);
  }

  /**
   * The `respond` of a call's view. For a tool that the user answers it takes the result, whatever that looks like.
   * The view shows before the call waits, so a result that comes early is kept until then.
   */
  forView(call: ToolPart, respond: (answer: Answer) => unknown): (given: unknown) => void {
    const shown = (): string => JSON.stringify([keyOf(call), call.input]);
    const early = this.#early;
    if (early && isWaiting(call)) {
      this.#early = undefined;
      if (call.approval?.answeredByUser && early[0] === shown()) queueMicrotask(() => respond(early[1]));
    }
    return (given) => {
      if (!(call.approval ?? pageToolOf(call, this.getTarget().session))?.answeredByUser)
        return void respond(given as Answer);
      const answer = copyJson({ answer: given ?? null }) as Answer;
      if (call.approval) respond(answer);
      else if (this.#early?.[0] !== shown()) this.#early = [shown(), answer];
    };
  }

  /** Says whether the answer was taken. It is not if the part does not wait, or the page cancels `agent-approval`. */
  respond(part: Part, answer: Answer): boolean {
    if ((part.type !== 'tool' && part.type !== 'question') || !isWaiting(part) || this.hasAnswered(part)) return false;
    const id = requestIdOf(part);
    if (!ask(this.host, 'agent-approval', { id, answer })) return false;
    this.#answered = part;
    this.host.requestUpdate();
    const { session, store } = this.getTarget();
    const holder = (): Part | undefined => store?.getSnapshot().waiting.find((other) => requestIdOf(other) === id);
    // Between two frames, another part may have taken the id of the one on show.
    if (keyOf(part) && keyOf(holder() ?? part) !== keyOf(part)) return true;
    void session?.respond(id, answer).then(() => {
      // The session ignores an answer that the request does not allow, and the part can then be answered again.
      if (holder() !== part) return;
      this.#answered = undefined;
      this.host.requestUpdate();
    });
    return true;
  }
}
