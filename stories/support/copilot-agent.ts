import type { Agent } from '../../src/entries/core.js';
import { write } from './report-agent.js';

const ANSWER = `Two orders are late:

- **A-1041** for Northwind Traders left the depot on Monday, and is now due on Thursday.
- **A-1043** for 青山茶庄 waits for a customs form, which only you can sign.

The other two are on time. Select any of this text to quote it, or send another message while I write to queue it.`;

/** Gives one answer to any question. Its token counts are made up, so that the meter has something to show. */
export const copilotAgent: Agent = async function* ({ messages }, signal) {
  yield* write('text', ANSWER, signal);
  yield { type: 'usage', usage: { inputTokens: 2400 * messages.length, outputTokens: 80 } };
};
