import { type Conversation, mergeWire } from '../conversation.js';
import type { EventOf } from '../events.js';
import { defined, parseIfJson, sameJson } from '../json.js';
import type { Entry } from '../records.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { adoptCall, mapCall } from './mapped-call.js';
import { originalOf, readInput, type ReadInput, showDraft } from './tool-input.js';

type Call = Entry<ToolPart>;
type Announcement = EventOf<'tool-start' | 'tool-input'>;

export function addCall(conversation: Conversation, event: Omit<Announcement, 'type'>): Call {
  const { toolCallId: id, name = '', title, wire } = event;
  const part: ToolPart = { type: 'tool', id, name, title, status: 'streaming', wire, startedAt: conversation.now };
  // The plan must be as the agent has written it, whether or not anybody has read it yet.
  for (const other of conversation.unparsed) if (other.part.mapped) showDraft(conversation, other);
  const call = conversation.add(conversation.target(event.messageId), part);
  adoptCall(conversation, call);
  return call;
}

/** The call that an announcement repeats, if any. One denied here is unfinished until the server has said so too. */
function repeatedCall(conversation: Conversation, id: string): Call | undefined {
  const call = conversation.find('tool', id);
  if (!call || call.closed) return undefined;
  const { status, approval } = call.part;
  // The run that is told of a canceled approval may mention its call, though that is in the turn before.
  if (status === 'canceled') return conversation.run?.answered.has(call) && !approval?.approved ? call : undefined;
  return conversation.inTurn(call) && (!isFinished(status) || status === 'denied') ? call : undefined;
}

function announce(conversation: Conversation, event: Announcement): Call {
  const call = repeatedCall(conversation, event.toolCallId);
  if (!call) return addCall(conversation, event);
  // A finished card stays as it is until the input shows whether this is the same call.
  if (isFinished(call.part.status)) call.repeat = event;
  else
    conversation.update(
      call,
      defined({ name: event.name || undefined, title: event.title, ...mergeWire(call.part, event) }),
    );
  return call;
}

export function startCall(conversation: Conversation, event: EventOf<'tool-start'>): void {
  const call = announce(conversation, event);
  call.draft = '';
  call.plainInput = event.plainInput;
}

export function growInput(conversation: Conversation, event: EventOf<'tool-input-delta'>): void {
  const call = conversation.find('tool', event.toolCallId) ?? addCall(conversation, event);
  if (call.closed) return;
  call.draft = (call.draft ?? '') + event.text;
  if (call.part.status === 'streaming') conversation.unparsed.add(call);
}

function setInput(conversation: Conversation, call: Call, read: ReadInput): void {
  const { input, inputText, cause } = read;
  const status = call.part.status === 'streaming' ? 'running' : call.part.status;
  const outcome = cause && { status: 'failed' as const, error: cause.message, finishedAt: conversation.now };
  conversation.update(call, { input, inputText, cause, status, ...outcome });
  mapCall(conversation, call);
}

function takeDraft(conversation: Conversation, call: Call, text: string | undefined = call.draft): ReadInput {
  conversation.unparsed.delete(call);
  call.draft = undefined;
  // A call that is announced again need not repeat its input.
  if (!text && call.part.input !== undefined) return call.part;
  return call.plainInput ? { input: text ?? '' } : readInput(text ?? '', conversation.limits.jsonDepth);
}

/** Ends the input of a call whose server went on without saying that it was complete. */
export function closeInput(conversation: Conversation, call: Call): void {
  if (call.part.status === 'streaming') setInput(conversation, call, takeDraft(conversation, call));
}

export function completeInput(conversation: Conversation, event: EventOf<'tool-input'>): void {
  let call = event.name === undefined ? conversation.find('tool', event.toolCallId) : announce(conversation, event);
  if (!call || call.closed) return;
  const drafted = takeDraft(conversation, call, event.input === undefined ? event.text : '');
  const read = event.input === undefined ? drafted : { input: event.input };
  if (isFinished(call.part.status)) {
    const { repeat } = call;
    if (!repeat || (sameJson(read.input, call.part.input) && (repeat.name || call.part.name) === call.part.name))
      return;
    call = addCall(conversation, repeat);
  }
  // The server's echo of a call must not undo the user's edit of it.
  if (!call.part.approval?.edited) setInput(conversation, call, read);
}

export function settleCall(conversation: Conversation, call: Call, outcome: Partial<ToolPart>): void {
  closeInput(conversation, call);
  const { status, approval, inPage, outputText } = call.part;
  // A server reports a refusal as a result or an error, which does not mean that the tool ran.
  const refused = status === 'denied' || (status === 'canceled' && (approval ? !approval.approved : !!outcome.error));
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
  mapCall(conversation, call);
}

export function readOutput(text: string, maxDepth: number): Pick<ToolPart, 'output' | 'outputText'> {
  const output = parseIfJson(text, maxDepth);
  return { output, outputText: typeof output === 'string' && output !== text ? text : originalOf(text, output) };
}

export function finishCall(
  conversation: Conversation,
  event: EventOf<'tool-result' | 'tool-error' | 'tool-denied'>,
): void {
  const call = conversation.find('tool', event.toolCallId) ?? addCall(conversation, { toolCallId: event.toolCallId });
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
      ...defined({ cause: event.cause }),
    });
  } else {
    const output =
      event.text === undefined
        ? { output: event.withheld ? undefined : (event.output ?? null), outputText: event.outputText }
        : readOutput(event.text, conversation.limits.jsonDepth);
    settleCall(conversation, call, { status: event.preliminary ? 'running' : 'completed', ...output, wire });
  }
}

export function addCallWire(conversation: Conversation, event: EventOf<'tool-wire'>): void {
  const call = conversation.find('tool', event.toolCallId);
  if (call) conversation.update(call, mergeWire(call.part, event));
}

export function cancelCall(conversation: Conversation, call: Call): void {
  if (call.part.status === 'streaming') showDraft(conversation, call);
  conversation.update(call, {
    status: 'canceled',
    input: call.part.input ?? {},
    progress: undefined,
    finishedAt: conversation.now,
  });
  mapCall(conversation, call);
}
