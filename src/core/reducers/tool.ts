import { type Conversation, mergeWire } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { withoutUndefined, sameJson } from '../json/json.js';
import type { CallEntry } from '../store/records.js';
import { rareReducers } from '../store/rules.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { isCompleteDraft, mapCall } from './call-mapping.js';
import { readInput, type ReadInput, showDraft } from './tool-input.js';

type Announcement = EventOf<'tool-start' | 'tool-input'>;

export function addCall(conversation: Conversation, event: Omit<Announcement, 'type'>): CallEntry {
  const { toolCallId: id, name = '', title, kind, wire } = event;
  const part: ToolPart = {
    type: 'tool',
    id,
    name,
    title,
    kind,
    status: 'streaming',
    wire,
    startedAt: conversation.now,
  };
  // A plan must be up to date before the call is added to its running step.
  for (const other of conversation.unparsed) if (other.part.mapped) showDraft(conversation, other);
  const call = conversation.add(conversation.target(event.messageId), part);
  rareReducers()?.adoptCall(conversation, call);
  return call;
}

/** The call that an announcement repeats, if any. One denied here is unfinished until the server has said so too. */
function repeatedCall(conversation: Conversation, id: string): CallEntry | undefined {
  const call = conversation.find('tool', id);
  if (!call || call.closed) return undefined;
  const { status, approval } = call.part;
  // Another agent's call is only ever repeated by a server that resumes it.
  if (call.owner.parent !== conversation.parent && !approval) return undefined;
  // The run that is told of a canceled approval may mention its call, though that is in the turn before.
  if (status === 'canceled') return conversation.run?.answered.has(call) && !approval?.approved ? call : undefined;
  return conversation.inTurn(call) && (!isFinished(status) || status === 'denied') ? call : undefined;
}

function announce(conversation: Conversation, { type, ...event }: Announcement): CallEntry {
  let call = repeatedCall(conversation, event.toolCallId);
  // A second start may come before the first call was said to be complete.
  if (call && type === 'tool-start' && isCompleteDraft(conversation, call)) call = closeInput(conversation, call);
  if (!call) return addCall(conversation, event);
  // A complete call stays as it is until the input shows whether this is the same one.
  if (call.part.status !== 'streaming') call.repeat = event;
  else relabel(conversation, call, event);
  return call;
}

function relabel(
  conversation: Conversation,
  call: CallEntry,
  { name, title, kind, wire }: NonNullable<CallEntry['repeat']>,
): void {
  conversation.update(
    call,
    withoutUndefined({ name: name || undefined, title, kind, ...mergeWire(call.part, { wire }) }),
  );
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

function takeDraft(conversation: Conversation, call: CallEntry, text: string | undefined = call.draft): ReadInput {
  conversation.unparsed.delete(call);
  call.draft = undefined;
  // A call that is announced again need not repeat its input.
  if (!text && call.part.input !== undefined && (call.repeat?.name || call.part.name) === call.part.name)
    return call.part;
  return call.plainInput ? { input: text ?? '' } : readInput(text ?? '', conversation.limits.jsonDepth);
}

/** A server may echo an edited call as the model wrote it. */
function isSameCall({ part, unanswered }: CallEntry, name: string | undefined, { input }: ReadInput): boolean {
  if (name && part.name && name !== part.name) return false;
  const isEcho = part.approval?.edited && (!unanswered || sameJson(input, unanswered.input));
  return isEcho || sameJson(input, part.input);
}

/** Gives the call that has this input. A call's tool and input are set once, so any other makes a new card. */
function setInput(conversation: Conversation, known: CallEntry, read: ReadInput): CallEntry {
  let call = known;
  const { id, name, status, approval } = known.part;
  const { repeat = { toolCallId: id } } = known;
  known.repeat = undefined;
  if (status !== 'streaming') {
    if (isSameCall(known, repeat.name, read)) {
      if (!isFinished(status)) relabel(conversation, known, repeat);
      return known;
    }
    // Where a result or an answer names only the id, none can reach the earlier call any more.
    const isLost = status === 'running' ? approval?.approved : known.pauses && conversation.waiting.has(known);
    if (isLost && approval)
      conversation.update(known, {
        status: 'canceled',
        approval: { ...approval, expired: true },
        finishedAt: conversation.now,
      });
    call = addCall(conversation, { ...repeat, name: repeat.name || name });
  }
  const { input, inputText, cause } = read;
  const outcome = cause && { status: 'failed' as const, error: cause.message, finishedAt: conversation.now };
  conversation.update(call, { input, inputText, cause, status: 'running', ...outcome });
  mapCall(conversation, call);
  return call;
}

/** Ends the input of a call whose server went on without saying that it was complete. Gives the call that has it. */
export function closeInput(conversation: Conversation, call: CallEntry): CallEntry {
  const isOpen = call.part.status === 'streaming' || call.repeat;
  return isOpen ? setInput(conversation, call, takeDraft(conversation, call)) : call;
}

export function completeInput(conversation: Conversation, event: EventOf<'tool-input'>): void {
  const call = event.name === undefined ? conversation.find('tool', event.toolCallId) : announce(conversation, event);
  if (!call || call.closed || (isFinished(call.part.status) && !call.repeat)) return;
  const drafted = takeDraft(conversation, call, event.input === undefined ? event.text : '');
  const given = setInput(conversation, call, event.input === undefined ? drafted : { input: event.input });
  if (event.diffs) conversation.update(given, { diffs: event.diffs });
}

export function addCallWire(conversation: Conversation, event: EventOf<'tool-wire'>): void {
  const call = conversation.find('tool', event.toolCallId);
  if (call) conversation.update(call, withoutUndefined({ diffs: event.diffs, ...mergeWire(call.part, event) }));
}
