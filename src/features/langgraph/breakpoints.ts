// A graph with `interruptBefore` or `interruptAfter` pauses with no interrupt to answer, and goes on with a null input.
import { type AgentEvent, asRecord, asRecords, type JsonObject, toText } from '../../toolkit/core.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import { messagesIn, openCallsIn } from './content.js';
import { checkpointIdOf, interruptsIn, tasksIn, type Thread } from './server.js';

const MOST_RUNS = 1_000;
const YES_OR_NO = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

/** A step is left to take, and the latest run neither broke off nor still goes on. */
export async function isAtBreakpoint(state: JsonObject, thread: Thread): Promise<boolean> {
  if (!tasksIn(state).length || interruptsIn(state).length) return false;
  const runs = asRecords(await thread.link.request(thread.url('/runs', { limit: String(MOST_RUNS) })));
  const latest = runs.toSorted((a, b) => Date.parse(toText(a.created_at)) - Date.parse(toText(b.created_at))).at(-1);
  return latest?.status === 'success';
}

/** An approval for each call that waits. With no such call, one question that names the next nodes. */
export function askToGoOn(state: JsonObject): AgentEvent[] {
  const nodes = new Set(tasksIn(state).map(({ name }) => toText(name)));
  const id = checkpointIdOf(state);
  const wire = { breakpoint: id };
  const calls = openCallsIn(messagesIn(state.values));
  if (!calls.length)
    return [{ type: 'question', question: { id, message: `→ ${[...nodes].join(', ')}`, schema: YES_OR_NO, wire } }];
  return calls.map(({ id: toolCallId }, index) => ({
    type: 'approval-request',
    toolCallId,
    approval: { id: `${id}:${index}`, wire },
  }));
}

/** What a request says to a breakpoint, if it answers one. A step runs whole or not at all, so one refusal holds it. */
export function decisionIn({
  answers,
  answered = [],
}: AgentRequest): { checkpoint: string; goesOn: boolean } | undefined {
  const places = answered.map((part) => (part.type === 'tool' ? part.approval : part)?.wire?.breakpoint);
  const checkpoint = places.findLast(Boolean);
  if (!checkpoint) return undefined;
  const goesOn = answers.every(
    ({ answer }, at) =>
      places[at] !== checkpoint || asRecord('answer' in answer ? answer.answer : answer).approved === true,
  );
  return { checkpoint: toText(checkpoint), goesOn };
}
