import { waitAtMost } from '../../../toolkit/history.js';
import type { Session } from '../../../toolkit/ui.js';
import { type Choice, choicesFor } from './choices.js';

/** A message that starts with a slash goes as it is if the host takes longer than this to list its commands. */
const LOOKUP_MS = 3000;

/**
 * Acts on a message that starts with the name of a command, as if that had been chosen from the list. `send` gets what
 * is left to send, at once unless the host's commands take time.
 */
export function applyCommand(session: Session, text: string, canRun: boolean, send: (text: string) => void): void {
  const [head = '', name] = /^[/／]([^\s/]+)(?:\s+|$)/.exec(text) ?? [];
  if (!name) return send(text);
  const lookup = new AbortController();
  const apply = (choices: Choice[]): void => {
    if (lookup.signal.aborted) return;
    lookup.abort();
    const { run, prompt } = choices.find(({ label }) => label.toLowerCase() === name.toLowerCase()) ?? {};
    const rest = text.slice(head.length);
    if (run && canRun) run(rest);
    else send(prompt ? `${prompt.trimEnd()}${rest && `\n\n${rest}`}` : text);
  };
  const choices = choicesFor(session, { kind: 'commands', query: name }, lookup.signal);
  if (Array.isArray(choices)) apply(choices);
  else void waitAtMost(LOOKUP_MS, choices.then(apply), () => apply([]));
}
