// Agents use a working task's messages in two ways: for notes on their progress, and to stream their answer.
import type { AgentEvent } from '../../toolkit/core.js';

/** Only the latest notes are listed, so that a task that reports for hours stays cheap to draw. */
const MAX_STEPS = 50;
const MAX_TITLE_LENGTH = 60;
const MAX_TOKEN_LENGTH = 3;
const STREAM = 'status';

const endsSentence = (text: string): boolean => /[.!?…。！？]\s*$/.test(text);

/** Whether two texts are pieces of one, as a model's tokens are. */
const continues = (previous: string, next: string): boolean =>
  /^[\s,.!?'’，。！？]/.test(next) ||
  previous.endsWith(' ') ||
  (previous.length <= MAX_TOKEN_LENGTH && !endsSentence(previous));

/** Shows notes as a task, and an answer as text, once. */
export class Narration {
  #notes: string[] = [];
  #hasTask = false;
  /** The answer so far, once the notes have turned out to be one. */
  #streamed?: string;
  #hasAnswer = false;

  constructor(private readonly id: string) {}

  note(text: string): AgentEvent[] {
    const previous = this.#notes.at(-1);
    if (!text) return [];
    if (this.#streamed !== undefined) return this.#stream(text);
    if (previous === undefined || !continues(previous, text)) {
      this.#notes.push(text);
      return this.#task('running');
    }
    const start = this.#notes.slice(0, -1).findLastIndex(endsSentence) + 1;
    const pieces = this.#notes.splice(start);
    return [...this.#task('running'), ...this.#stream(pieces.join('') + text)];
  }

  /** Text that is meant as the answer. Agents often send it a second time, whole, when they finish. */
  answer(text: string, partId: string): AgentEvent[] {
    const words = text.trim();
    const isRepeat = words && !this.#hasAnswer && this.#streamed?.trim().endsWith(words);
    if (!text || isRepeat) return [];
    this.#hasAnswer = true;
    const wasNoted = this.#notes.at(-1)?.trim() === words && this.#notes.pop();
    return [...(wasNoted ? this.#task('running') : []), { type: 'text-delta', text, partId }];
  }

  /** If the task gave nothing else, its last note was the answer. */
  finish(status: 'completed' | 'failed' | 'canceled', hasOutput: boolean): AgentEvent[] {
    const isSilent = status === 'completed' && !hasOutput && !this.#hasAnswer && this.#streamed === undefined;
    const last = isSilent && this.#notes.pop();
    // A failure is reported under the message, so a task without notes would add nothing to it.
    return [...this.#task(this.#notes.length ? status : 'completed'), ...(last ? this.#stream(last) : [])];
  }

  #stream(text: string): AgentEvent[] {
    this.#streamed = (this.#streamed ?? '') + text;
    return [{ type: 'text-delta', text, partId: STREAM }];
  }

  #task(status: string): AgentEvent[] {
    const { length } = this.#notes;
    if (!(this.#hasTask ||= length > 0)) return [];
    const start = Math.max(0, length - MAX_STEPS);
    const steps = this.#notes.slice(start).map((title, index) => ({
      id: String(start + index + 1),
      title,
      status: start + index === length - 1 ? status : 'completed',
    }));
    // One short note needs no list, and no count of steps.
    const [only = ''] = length === 1 ? this.#notes : [];
    const title = only.length <= MAX_TITLE_LENGTH ? only : '';
    return [{ type: 'task', task: { id: this.id, title, status, steps: title ? [] : steps } }];
  }
}
