/** Something to choose after a `/` at the start of a message. */
export interface Command {
  name: string;
  description?: string;
  /** The text that takes the command's place in the field. */
  prompt?: string;
  /** Runs in the page, and nothing is sent. It gets what was written after the name. */
  run?: (text: string) => unknown;
}

/** Something to choose after an `@`. The user sees the label, and the agent gets the id too. */
export interface Mention {
  id: string | number;
  label: string;
  description?: string;
}

/** A list, or a function that gives the list for what has been typed. The signal aborts when that has changed. */
export type Choices<T> =
  readonly T[] | ((query: string, context: { signal: AbortSignal }) => readonly T[] | Promise<readonly T[]>);
