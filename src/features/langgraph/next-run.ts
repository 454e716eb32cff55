// What a request means for a thread: an answer to a pause, the rest of a broken run, or a turn.
import { type AgentEvent, Failure, type Json, type JsonObject, ownError } from '../../toolkit/core.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import { askToGoOn, decisionIn, isAtBreakpoint } from './breakpoints.js';
import { latestPrompt } from './checkpoint.js';
import { messagesIn, openCallsIn } from './content.js';
import { responsesIn } from './interrupts.js';
import { changedState, closeStep, lastShared, type Plan, planTurn } from './plan.js';
import { checkpointIdOf, ifMissing, interruptsIn, tasksIn, type Thread } from './server.js';
import { canGoOn, followsBrokenAttempt, holdsAny, messagesOf, type RunRequest, setAside } from './versions.js';
import { missingResults } from './writing.js';

/** With this status the client closes the cards, and does not offer them again. */
const expired = (): Failure => new Failure({ ...ownError('approval_expired'), httpStatus: 410 });

function planAnswer(request: AgentRequest, responses: Map<string, Json>, head: JsonObject, update: JsonObject): Plan {
  const open = new Set(interruptsIn(head).map(({ id }) => id));
  const given = [...responses].filter(([id]) => open.has(id));
  if (!given.length) throw expired();
  const command = { resume: Object.fromEntries(given), ...(Object.keys(update).length > 0 && { update }) };
  return { input: null, command, after: lastShared(messagesIn(head.values), request) };
}

/** Goes on from the latest checkpoint, so that no finished node runs again. Nor does a call that was left open. */
async function planRest(request: AgentRequest, head: JsonObject, thread: Thread, signal: AbortSignal): Promise<Plan> {
  const stored = messagesIn(head.values);
  const results = missingResults(stored, request);
  const after = lastShared(stored, request);
  if (!results.length) return { input: null, after };
  const tasks = tasksIn(head);
  // Only its usual name tells a node that runs calls. Any other may not be passed over, so the graph starts anew.
  if (tasks.length && tasks.every(({ name }) => name === 'tools')) {
    await thread.request('/state', { body: { values: { messages: results }, as_node: 'tools' }, signal });
    return { input: null, after };
  }
  if (tasks.length) await closeStep(thread, signal);
  return { input: { messages: results }, after };
}

/** The latest checkpoint once nothing runs. A run that this page left behind is stopped, and any other is waited for. */
async function settledHead(
  request: RunRequest,
  head: JsonObject,
  thread: Thread,
  signal: AbortSignal,
): Promise<JsonObject> {
  const runs = tasksIn(head).length ? await thread.liveRuns() : [];
  if (!runs.length) return head;
  const latest = await latestPrompt(thread, signal);
  if (messagesOf(request).some(({ id }) => latest.startsWith(id))) await thread.cancelRuns();
  else for (const path of runs) await thread.request(`${path}/join`, { signal }).catch(ifMissing);
  return thread.state(signal);
}

/** `given` is the state that the page last had from the server. If nothing is to run, it gives the response itself. */
export async function planRun(
  request: RunRequest,
  thread: Thread,
  given: Json | undefined,
  signal: AbortSignal,
): Promise<Plan | AgentEvent[]> {
  const { trigger, messages, runId } = request;
  let head = await thread.state(signal);
  const decision = trigger === 'answer' && decisionIn(request);
  if (decision) {
    const stored = messagesIn(head.values);
    if (decision.checkpoint !== checkpointIdOf(head)) throw expired();
    if (decision.goesOn) return { input: null, after: lastShared(stored, request) };
    if (missingResults(stored, request).length) return planRest(request, head, thread, signal);
    await closeStep(thread, signal);
    return [];
  }
  const responses = responsesIn(request);
  if (trigger === 'answer' && responses.size)
    return planAnswer(request, responses, head, changedState(request, [head.values, given]));

  head = await settledHead(request, head, thread, signal);
  const prompt = messages.findLast(({ role }) => role === 'user');
  if (trigger !== 'retry' || !prompt || !checkpointIdOf(head)) return planTurn(request, head, thread, given, signal);
  const latest = await latestPrompt(thread, signal);
  const others = setAside(request);
  others.delete(prompt.id);
  if (latest.startsWith(prompt.id)) {
    const goesOn = prompt === messages.at(-1) ? canGoOn(request, head) : !holdsAny(head, others);
    // A null input would pass a breakpoint unasked.
    if (goesOn && !openCallsIn(messagesIn(head.values)).length && (await isAtBreakpoint(head, thread)))
      return askToGoOn(head);
    if (goesOn) return planRest(request, head, thread, signal);
  } else if (
    followsBrokenAttempt(request, head) &&
    holdsAny(head, new Set([prompt.id])) &&
    !messagesOf(request).some(({ id }) => id === latest)
  ) {
    // A turn from elsewhere has followed the broken one. Under its old id, the prompt would stay before that turn.
    const again = [...messages, { ...prompt, id: `${prompt.id}-${runId}` }];
    return planTurn({ ...request, messages: again, branches: [] }, head, thread, given, signal);
  }
  return planTurn(request, head, thread, given, signal);
}
