import type { DirectiveResult } from 'lit/directive.js';
import type { AgentSession } from '../../src/entries/index.js';
import { onceShown } from './copy.js';

/** Sends a first message. Unlike a `play` function, this also runs on a docs page. */
export function startWith(prompt: string | undefined): DirectiveResult {
  // It is called again whenever the story is redrawn.
  return onceShown<AgentSession>(
    (session) => prompt && !session.getTranscript().messages.length && session.send(prompt),
  );
}
