// Agents use a working task's messages in two ways: for notes on their progress, and to stream their answer.
// They count as notes until their ids, or the way that the task ends, show them to be an answer.
import type { AgentEvent } from '../../toolkit/core.js';

/** Only the latest notes are listed, so that a task that reports for hours stays cheap to draw. */
const MAX_STEPS = 50;
const MAX_TITLE_LENGTH = 60;
const STREAM = 'status';

const endsSentence = (text: string): boolean => /[.!?…。！？]\s*$/.test(text);

/** No note begins with a space or is a lone punctuation mark, as a model's tokens do and are. */
const isFragment = (text: string): boolean => /^(\s|[,.!?，。！？、]$)/.test(text);

/** A space, or a character of a script that is written without spaces. Text may have been cut beside either. */
const SEAM = /[\s\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\uff01-\uff1f]/u;

const joined = (notes: string[]): string =>
  notes.reduce((all, next) => all + (all && !SEAM.test(all.slice(-1) + next.charAt(0)) ? '\n\n' : '') + next, '');

/** Shows notes as a task, and an answer as text, once. */
export class Narration {
  #notes: string[] = [];
  #lastId?: string;
  #hasTask = false;
  /** The answer so far, once the notes have turned out to be one. */
  #streamed?: string;
  #hasAnswer = false;

  constructor(private readonly id: string) {}

  note(text: string, messageId?: string): AgentEvent[] {
    if (!text) return [];
    if (this.#streamed !== undefined) return this.#stream(text);
    const previous = this.#notes.at(-1);
    const isSameMessage = previous !== undefined && messageId !== undefined && messageId === this.#lastId;
    this.#lastId = messageId;
    // A message that comes again has either all its text so far, or the next piece.
    if (isSameMessage && text.startsWith(previous)) this.#notes.pop();
    else if (isSameMessage) return this.#streamFrom(-1, text);
    else if (previous !== undefined && isFragment(text))
      return this.#streamFrom(this.#notes.slice(0, -1).findLastIndex(endsSentence) + 1, text);
    this.#notes.push(text);
    return this.#task('running');
  }

  /** Text that is meant as the answer. Agents often send it a second time, whole, when they finish. */
  answer(text: string, partId: string): AgentEvent[] {
    const words = text.trim();
    const isRepeat = words && !this.#hasAnswer && this.#streamed?.trim() === words;
    if (!text || isRepeat) return [];
    this.#hasAnswer = true;
    const wasNoted = this.#dropNotesOf(words);
    return [...(wasNoted ? this.#task('running') : []), { type: 'text-delta', text, partId }];
  }

  /** If the task gave nothing else, its notes were the answer. */
  finish(status: 'completed' | 'failed' | 'canceled', hasOutput: boolean): AgentEvent[] {
    const isSilent = status === 'completed' && !hasOutput && !this.#hasAnswer && this.#streamed === undefined;
    const text = isSilent && joined(this.#notes.splice(0));
    // A failure is reported under the message, so a task without notes would add nothing to it.
    return [...this.#task(this.#notes.length ? status : 'completed'), ...(text ? this.#stream(text) : [])];
  }

  /** Takes out the latest notes if together they spell this answer. Says whether they did. */
  #dropNotesOf(answer: string): boolean {
    let tail = '';
    const start = this.#notes.findLastIndex((note) => (tail = note + tail).trim().length >= answer.length);
    return start >= 0 && tail.trim() === answer && this.#notes.splice(start).length > 0;
  }

  #streamFrom(start: number, text: string): AgentEvent[] {
    const pieces = this.#notes.splice(start);
    return [...this.#task('running'), ...this.#stream(pieces.join('') + text)];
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
