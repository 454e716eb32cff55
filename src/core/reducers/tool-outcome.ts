import { type Conversation, mergeWire } from '../store/conversation.js';
import type { AgentError } from '../errors.js';
import type { EventOf } from '../events.js';
import { withoutUndefined, parseIfJson } from '../json/json.js';
import { isHeld, MAY_HAVE_RUN, stateOfCall } from '../store/life-cycle.js';
import { type CallEntry, entriesIn, isCall } from '../store/records.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { updateRequest } from './answer.js';
import { mapCall } from './call-mapping.js';
import { closeAllTexts } from './text.js';
import { originalOf, showDraft } from './tool-input.js';
import { addCall, closeInput } from './tool.js';

/** A subagent ends with its call. */
function endSubagent(conversation: Conversation, call: CallEntry): void {
  if (!call.records) return;
  closeAllTexts(conversation, call);
  for (const entry of entriesIn(call.records))
    if (isCall(entry) && !isFinished(entry.part.status)) cancelCall(conversation, entry);
}

export function settleCall(conversation: Conversation, known: CallEntry, outcome: Partial<ToolPart>): void {
  const call = closeInput(conversation, known);
  const { status, approval, inPage, outputText } = call.part;
  // A server reports a denial as a result or an error, which does not mean that the tool ran.
  const refused = status === 'denied' || (status === 'canceled' && (approval ? !approval.approved : !!outcome.error));
  // A server may echo the "may have run" notice that it was sent, which is not a result.
  if (stateOfCall(call.part) === 'mayHaveRun' && [outcome.error, outcome.output].includes(MAY_HAVE_RUN)) return;
  // The server's echo of a page's result has only the text that it was sent.
  if (inPage && outputText !== undefined && status === 'completed' && outcome.status === status) return;
  call.closed = outcome.status !== 'running';
  conversation.update(call, {
    error: undefined,
    progress: undefined,
    cause: outcome.status === 'failed' ? call.part.cause : undefined,
    finishedAt: call.closed ? (call.part.finishedAt ?? conversation.now) : undefined,
    ...outcome,
    ...mergeWire(call.part, outcome),
    ...(refused && { status }),
  });
  if (call.closed) endSubagent(conversation, call);
  mapCall(conversation, call);
}

/** The results of calls that share an id are taken to come in the order of the calls. */
function callOfResult(
  conversation: Conversation,
  event: EventOf<'tool-result' | 'tool-error' | 'tool-denied'>,
): CallEntry {
  const { type, toolCallId, back } = event;
  const awaitsIt = ({ part: { status, inPage }, closed }: CallEntry): boolean =>
    !closed && !inPage && (status === 'denied' || (status === 'running' && type !== 'tool-denied'));
  let call = closeInput(conversation, conversation.findCall(event) ?? addCall(conversation, { toolCallId }));
  if (back !== undefined || call.part.inPage) return call;
  for (
    let earlier = call.previous;
    earlier && !earlier.closed && conversation.inTurn(earlier);
    earlier = earlier.previous
  )
    if (awaitsIt(earlier)) call = earlier;
  return call;
}

export function readOutput(text: string, maxDepth: number): Pick<ToolPart, 'output' | 'outputText'> {
  const output = parseIfJson(text, maxDepth);
  return { output, outputText: typeof output === 'string' && output !== text ? text : originalOf(text, output) };
}

export function finishCall(
  conversation: Conversation,
  event: EventOf<'tool-result' | 'tool-error' | 'tool-denied'>,
): void {
  const call = callOfResult(conversation, event);
  const { wire } = event;
  if (event.type === 'tool-denied') {
    const approval = call.part.approval && { ...call.part.approval, approved: false };
    settleCall(conversation, call, { status: 'denied', approval, wire });
  } else if (event.type === 'tool-error') {
    settleCall(conversation, call, {
      status: 'failed',
      error: event.error,
      output: undefined,
      wire,
      ...withoutUndefined({ cause: event.cause }),
    });
  } else {
    const output =
      event.text === undefined
        ? { output: event.withheld ? undefined : (event.output ?? null), outputText: event.outputText }
        : readOutput(event.text, conversation.limits.jsonDepth);
    settleCall(conversation, call, { status: event.preliminary ? 'running' : 'completed', ...output, wire });
  }
}

export function cancelCall(conversation: Conversation, call: CallEntry, cause?: AgentError): void {
  if (call.part.status === 'streaming') showDraft(conversation, call);
  // An approval that nobody has acted on ends here, so the call is known not to have run.
  if (isHeld(call.part)) updateRequest(conversation, call, { approved: undefined });
  call.repeat = undefined;
  conversation.update(call, {
    status: 'canceled',
    cause,
    input: call.part.input ?? {},
    progress: undefined,
    finishedAt: conversation.now,
  });
  endSubagent(conversation, call);
  mapCall(conversation, call);
}
