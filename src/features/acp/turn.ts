// One prompt, from its sending to its answer, with the agent's requests for permission in between.
import {
  type AgentEvent,
  type Answer,
  asRecord,
  asRecords,
  Failure,
  type Json,
  type JsonObject,
  newId,
  ownError,
  sameJson,
  type ToolPart,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { CANCELLED, type Peer } from './peer.js';
import type { Reply } from './reply.js';

type Option = NonNullable<NonNullable<ToolPart['approval']>['options']>[number];

const optionsIn = (options: Json | undefined): Option[] =>
  asRecords(options).map(({ optionId, name, kind }) => ({
    id: toText(optionId),
    label: toText(name ?? optionId),
    approved: toText(kind).startsWith('allow_'),
    ...(toText(kind).endsWith('_always') && { always: true }),
  }));

export class Turn {
  /** Resolves when the agent has answered the prompt, or the connection has ended. */
  readonly ended: Promise<void>;
  /** The user has stopped it, or it has ended. */
  isOver = false;
  /** The open requests for permission, by the id of their approval. */
  readonly #asked = new Map<string, { requestId: Json; callId: string; options: Option[] }>();
  /** A card shows one approval at a time, so a second request about its call waits here. */
  readonly #queued: [requestId: Json, params: JsonObject][] = [];
  readonly #events: AgentEvent[] = [];
  #failure?: { thrown: unknown };
  #wake?: () => void;

  constructor(
    private readonly peer: Peer,
    private readonly sessionId: string,
    prompt: JsonObject[],
    readonly reply: Reply,
  ) {
    const end = (result: JsonObject): void => {
      this.#withdrawAll();
      this.add(reply.end(result));
    };
    this.ended = peer
      .request('session/prompt', { sessionId, prompt })
      .then(end)
      .catch((thrown: unknown) => (this.#failure = { thrown }))
      .then(() => {
        this.isOver = true;
        this.#wake?.();
      });
  }

  async *events(): AsyncGenerator<AgentEvent> {
    while (this.#events.length || !this.isOver) {
      if (!this.#events.length) await new Promise<void>((resolve) => (this.#wake = resolve));
      yield* this.#events.splice(0);
    }
    if (this.#failure) throw this.#failure.thrown;
  }

  add(events: Iterable<AgentEvent>): void {
    if (!this.isOver) this.#events.push(...events);
    this.#wake?.();
  }

  /** Takes a `session/request_permission`. */
  ask(requestId: Json, params: JsonObject): void {
    const callId = toText(asRecord(params.toolCall).toolCallId);
    if ([...this.#asked.values()].some((asked) => asked.callId === callId)) this.#queued.push([requestId, params]);
    else this.add(this.#approvalOf(requestId, params));
  }

  answer(id: string, answer: Answer): void {
    const asked = this.#asked.get(id);
    if (!asked) throw new Failure(ownError('approval_expired'));
    const { approved, option } = 'approved' in answer ? answer : { approved: undefined, option: undefined };
    // A plain answer never takes a choice that the agent would remember.
    const chosen = asked.options.find(
      ({ id, ...offered }) => offered.approved === approved && (option === undefined ? !offered.always : id === option),
    );
    if (approved && !chosen) throw new Failure(ownError('not_offered'));
    const result = chosen ? { outcome: { outcome: 'selected', optionId: chosen.id } } : CANCELLED;
    this.peer.send({ id: asked.requestId, result });
    this.#asked.delete(id);
    for (const queued of this.#queued.splice(0)) this.ask(...queued);
  }

  /** Closes a request for permission that the agent no longer needs answered. */
  withdraw(requestId: Json | undefined): void {
    for (const [id, asked] of this.#asked) {
      if (!sameJson(asked.requestId, requestId)) continue;
      this.add([{ type: 'answer', id, answer: { canceled: true }, fromServer: true }]);
      this.answer(id, { canceled: true });
    }
  }

  cancel(): Promise<void> {
    if (!this.isOver) this.peer.send({ method: 'session/cancel', params: { sessionId: this.sessionId } });
    this.isOver = true;
    this.#withdrawAll();
    return this.ended;
  }

  #withdrawAll(): void {
    for (const [id] of this.#queued.splice(0)) this.peer.send({ id, result: CANCELLED });
    for (const { requestId } of this.#asked.values()) this.withdraw(requestId);
  }

  *#approvalOf(requestId: Json, params: JsonObject): Generator<AgentEvent> {
    const toolCall = asRecord(params.toolCall);
    const call = this.reply.call(toText(toolCall.toolCallId), true);
    const impact = (yield* call.ask(toolCall)) || undefined;
    const [id, options] = [newId(), optionsIn(params.options)];
    this.#asked.set(id, { requestId, callId: call.id, options });
    // Without a way to say no, the card keeps its own, which cancels the request.
    const canDeny = options.some(({ approved }) => !approved);
    const approval = withoutUndefined({ id, impact, options: canDeny ? options : undefined });
    yield { type: 'approval-request', toolCallId: call.id, approval, pauses: true };
  }
}
