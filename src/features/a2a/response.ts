// Turns the updates that answer one message into store events.
import { type AgentError, agentError, type AgentEvent, newId } from '../../toolkit/core.js';
import { Artifacts, eventOf } from './artifacts.js';
import { Narration } from './narration.js';
import { a2aError } from './strings.js';
import { type A2aMessage, type TaskStatus, textOf, type Update } from './updates.js';
import { hashOf, keep, type Wire } from './wire.js';

/** A question's card has one paragraph of plain text. A longer one is written above it, as Markdown. */
const MAX_QUESTION_LENGTH = 200;
const isShortAndPlain = (text: string): boolean =>
  text.length <= MAX_QUESTION_LENGTH && !/\n|\*\*|`|\]\(|:\/\//.test(text);

const PAUSES = ['input-required', 'auth-required'];
const ENDS = [...PAUSES, 'completed', 'failed', 'rejected', 'canceled'];

const hashOfStatus = ({ state, message, timestamp }: TaskStatus): number =>
  hashOf(JSON.stringify([state, message?.id, textOf(message?.parts), timestamp]));

const failure = (error: AgentError): AgentEvent => ({ type: 'run-end', status: 'failed', error });

export class ResponseReader {
  readonly #narration: Narration;
  readonly #artifacts: Artifacts;
  /** The ids of the messages that were read, since a task that is sent whole repeats them. */
  readonly #seen = new Set<string | undefined>();
  /** A pause that the task still reported when the response began. It counts only if nothing follows. */
  #oldPause?: TaskStatus;
  #isKept = false;
  #hasTask = false;
  #hasOutput = false;
  #hasReply = false;

  constructor(readonly wire: Wire) {
    this.#narration = new Narration(wire.sentId ?? newId());
    this.#artifacts = new Artifacts(wire.pause?.artifacts ?? [], (text, id) => this.#narration.answer(text, id));
  }

  *read(update: Update): Generator<AgentEvent> {
    const { wire } = this;
    const { contextId = wire.contextId, taskId = wire.taskId } = update;
    if (!this.#isKept || contextId !== wire.contextId || taskId !== wire.taskId)
      yield keep(Object.assign(wire, { contextId, taskId }));
    this.#isKept = true;
    this.#oldPause = undefined;
    this.#hasReply = false;

    if (update.type === 'message') return yield* this.#readDirect(update.message);
    this.#hasTask = true;
    if (update.type === 'artifact') {
      this.#hasOutput = true;
      return yield* this.#artifacts.read(update.artifact, update);
    }
    const { status } = update;
    const isEnd = ENDS.includes(status.state);
    if (update.type === 'task') {
      const { history, artifacts } = update;
      const sent = history.findIndex(({ id }) => id === wire.sentId);
      for (const { id } of history.slice(0, sent + 1)) this.#seen.add(id);
      for (const message of sent < 0 ? [] : history.slice(sent + 1))
        if (message.id && message.id !== status.message?.id && !this.#seen.has(message.id)) yield* this.#note(message);
      if (!isEnd && status.message && !this.#seen.has(status.message.id)) yield* this.#note(status.message);
      this.#hasOutput ||= artifacts.length > 0;
      for (const artifact of artifacts) yield* this.#artifacts.read(artifact);
      if (hashOfStatus(status) === wire.pause?.status) return void (this.#oldPause = status);
    } else if (!isEnd && status.message) yield* this.#note(status.message);
    if (isEnd) yield* this.#end(status);
  }

  /** The response closed with no end. Gives one if what came last can stand as that. */
  *close(): Generator<AgentEvent> {
    if (this.#oldPause) yield* this.#end(this.#oldPause);
    else if (this.#hasReply) yield* this.#end({ state: 'completed' });
  }

  /** A message is the whole response, unless it comes in the middle of a task, as 0.3 allows. */
  *#readDirect(message: A2aMessage): Generator<AgentEvent> {
    if (message.isUsers) return;
    this.#hasReply = true;
    yield* this.#say(message);
    if (this.#hasTask) return;
    // The task that this message went to has not moved.
    if (this.wire.pause) yield keep({ ...this.wire, waits: true });
    yield { type: 'run-end', status: 'completed' };
  }

  *#note({ id, isUsers, parts }: A2aMessage): Generator<AgentEvent> {
    this.#seen.add(id);
    if (isUsers) return;
    yield* this.#narration.note(textOf(parts), id);
    // Frameworks put their internal steps in such data, so only a view that is registered for it shows it.
    for (const part of parts) if (part.type !== 'text') yield eventOf(part, undefined, false);
  }

  *#say(message: A2aMessage | undefined, text = textOf(message?.parts)): Generator<AgentEvent> {
    this.#seen.add(message?.id);
    yield* this.#narration.answer(text, newId());
    for (const part of message?.parts ?? []) if (part.type !== 'text') yield eventOf(part);
    this.#hasOutput ||= Boolean(message?.parts.length);
  }

  *#end(status: TaskStatus): Generator<AgentEvent> {
    const { state, message } = status;
    const text = textOf(message?.parts);
    const isQuestion = state === 'input-required';
    const isFailure = state === 'failed' || state === 'rejected';
    const cardText = isQuestion && isShortAndPlain(text) ? text : '';
    yield* this.#say(message, cardText || state === 'failed' ? '' : text);
    const outcome = isFailure ? 'failed' : state === 'canceled' ? state : 'completed';
    yield* this.#narration.finish(outcome, this.#hasOutput);
    if (PAUSES.includes(state)) {
      const pause = { status: hashOfStatus(status), artifacts: this.#artifacts.shown };
      yield keep({ ...this.wire, pause, waits: true });
    }
    if (isQuestion) {
      const schema = { type: 'string', minLength: 1 };
      yield { type: 'question', question: { id: message?.id ?? newId(), message: cardText || undefined, schema } };
    }
    if (state === 'failed') yield failure(agentError(text));
    else if (state === 'rejected') yield failure(a2aError('a2a_rejected'));
    else if (state === 'auth-required') yield failure(a2aError('a2a_auth_required'));
    else yield { type: 'run-end', status: state === 'canceled' ? 'interrupted' : 'completed' };
  }
}
