import type { CSSResultGroup } from 'lit';
import type { Answer } from '../../core/events.js';
import type { Params } from '../../core/errors.js';
import type { Session } from '../element/session-context.js';
import type { StringKey } from '../strings/strings.js';

/** What a view or a host's renderer gets beside the thing that it draws. */
export interface ViewContext {
  /** Absent where an element shows the host's own data. */
  session?: Session;
  /** Gives a string in the reader's language: one of the library's, or one that a feature registered. */
  t: { (key: StringKey | (string & {}), params?: Params): string; readonly locale: string };
  /** Yours to write to. It lasts while the page does, also when a long thread takes the row out of the DOM. */
  state: Record<string, unknown>;
  /** Aborts when the view leaves the page. */
  signal: AbortSignal;
  /** Draws the view again, as after a change of `state`. */
  redraw(): void;
  /** Answers the approval or question that the part waits for. It does nothing if none does. */
  respond(answer: Answer): void;
}

/** Draws a value inside one of the library's shadow roots, whose tokens and classes it can use. */
export interface View<T> {
  /** Gives anything that Lit can draw: a template, a node or text. It is called again on each change. */
  render(value: T, context: ViewContext): unknown;
  styles?: CSSResultGroup;
}
