import { nothing, render, type RootPart } from 'lit';
import { keyOf } from '../../core/records.js';
import type { Message } from '../../core/transcript.js';
import { sameFields } from '../shared/same-fields.js';
import { renderMessage } from './message-view.js';
import { type Thread, withStandings } from './standing.js';
import type { Standing, StreamContext } from './view-context.js';

interface Row {
  key: string;
  element: HTMLElement;
  message: Message;
  standing: Standing;
  root?: RootPart;
}

/**
 * Keeps one row per message, each a Lit root of its own. A token then costs one row's template, where a single
 * template for the thread would visit every message.
 */
export class MessageList {
  readonly element = Object.assign(document.createElement('div'), { className: 'messages' });
  #rows: Row[] = [];
  #history?: readonly Message[];
  #context?: StreamContext;
  #isConnected = true;

  show(thread: Thread, context: StreamContext): void {
    const isNewContext = !sameFields(context, this.#context);
    const keepsHistory =
      !isNewContext &&
      thread.history === this.#history &&
      thread.turn.length > 0 &&
      this.#rows.length > thread.history.length;
    this.#history = thread.history;
    this.#context = context;

    const from = keepsHistory ? thread.history.length : 0;
    const known = new Map(this.#rows.splice(from).map((row) => [row.key, row]));
    const messages = keepsHistory ? thread.turn : thread.history.concat(thread.turn);
    const seen = new Set<string>();
    const changed: Row[] = [];
    for (const [message, standing] of withStandings(messages, thread)) {
      // A host's own ids may repeat.
      let key = keyOf(message) ?? message.id;
      if (seen.has(key)) key += `#${this.#rows.length}`;
      seen.add(key);
      const row = known.get(key) ?? { key, element: document.createElement('div'), message, standing };
      if (!known.delete(key) || isNewContext || row.message !== message || !sameFields(row.standing, standing)) {
        changed.push(Object.assign(row, { message, standing }));
      }
      this.#rows.push(row);
    }

    for (const row of known.values()) this.#remove(row);
    this.#place(from);
    for (const row of changed) this.#draw(row);
  }

  setConnected(isConnected: boolean): void {
    this.#isConnected = isConnected;
    for (const row of this.#rows) row.root?.setConnected(isConnected);
  }

  /** Moves only the rows that are out of place, since moving one loses its selection and focus. */
  #place(from: number): void {
    let next = from ? this.#rows[from - 1]?.element.nextElementSibling : this.element.firstElementChild;
    for (const { element } of this.#rows.slice(from)) {
      if (element === next) next = element.nextElementSibling;
      else this.element.insertBefore(element, next ?? null);
    }
  }

  #draw(row: Row): void {
    if (!this.#context) return;
    const view = { ...this.#context, ...row.standing, redraw: () => this.#draw(row) };
    row.root = render(renderMessage(row.message, view), row.element, { isConnected: this.#isConnected });
  }

  #remove(row: Row): void {
    render(nothing, row.element);
    row.element.remove();
  }
}
