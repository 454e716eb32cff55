import { waitAtMost } from '../../../toolkit/history.js';
import type { Session } from '../../../toolkit/ui.js';
import { type Choice, choicesFor } from './choices.js';

/** A message that starts with a slash goes as it is if the host takes longer than this to list its commands. */
const LOOKUP_MS = 3000;

/**
 * Gives `use` the command whose name starts a message, which is empty if there is none, and the text after that name. It
 * does so at once, unless the host's commands take time.
 */
export function findCommand(
  session: Session,
  text: string,
  use: (command: Partial<Choice>, rest: string) => unknown,
): void {
  const [head = '', name] = /^[/／]([^\s/]+)(?:\s+|$)/.exec(text) ?? [];
  if (!name) return void use({}, text);
  const lookup = new AbortController();
  const find = (choices: Choice[]): void => {
    if (lookup.signal.aborted) return;
    lookup.abort();
    use(choices.find(({ label }) => label.toLowerCase() === name.toLowerCase()) ?? {}, text.slice(head.length));
  };
  const choices = choicesFor(session, { kind: 'commands', query: name }, lookup.signal);
  if (Array.isArray(choices)) find(choices);
  else void waitAtMost(LOOKUP_MS, choices.then(find), () => find([]));
}
