// Which calls wait for the user, and what the user's answer means to LangChain.
import { HTTPException } from 'hono/http-exception';
import type { Decision, InterruptOnConfig } from 'langchain';
import { DENIED, faultIn } from './guards.js';
import { GUARDED } from './tools.js';

export interface Verdict {
  toolCallId: string;
  approved: boolean;
  reason?: string;
  input?: Record<string, unknown>;
}

/** The tool of each call that waits. */
type Waiting = ReadonlyMap<string, string>;

/** A call with bad input fails at once, and nobody is asked to approve it. */
export const INTERRUPTS = Object.fromEntries(
  Object.entries(GUARDED).map(([name, schema]): [string, InterruptOnConfig] => [
    name,
    { allowedDecisions: ['approve', 'edit', 'reject'], when: ({ toolCall }) => !faultIn(toolCall.args, schema) },
  ]),
);

export function decisionFor({ toolCallId, approved, reason, input }: Verdict, waiting: Waiting): Decision {
  if (!approved) return { type: 'reject', message: `${DENIED} ${reason ?? ''}`.trim() };
  const name = waiting.get(toolCallId) ?? '';
  return input ? { type: 'edit', editedAction: { name, args: input } } : { type: 'approve' };
}

/** An edit that the tool would refuse is refused first, so that its approval stays open. */
export function checkVerdict({ toolCallId, approved, input }: Verdict, waiting: Waiting): void {
  const schema = GUARDED[waiting.get(toolCallId) ?? ''];
  const fault = approved && input !== undefined && schema && faultIn(input, schema);
  if (fault) throw new HTTPException(422, { message: fault });
}
