import type { DirectiveResult } from 'lit/directive.js';
import { ref } from 'lit/directives/ref.js';
import type { AgentSession } from '../../src/entries/index.js';

/** Sends a first message. Unlike a `play` function, this also runs on a docs page. */
export function startWith(prompt: string | undefined): DirectiveResult {
  return ref((element) => {
    const session = element as AgentSession | undefined;
    // Lit calls this before the element is in the page, and again whenever the story is redrawn.
    setTimeout(() => {
      if (prompt && session?.isConnected && !session.getTranscript().messages.length) void session.send(prompt);
    });
  });
}
