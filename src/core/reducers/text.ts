import { type Conversation, mergeWire } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { type CallEntry, type Entry, isModelOutput, isText, type TextEntry } from '../store/records.js';
import { isFinished, type TextPart } from '../transcript.js';
import { appendAroundThinkTags, appendText, releaseHeldText } from './think-tags.js';

type TextEvent = EventOf<`${TextPart['type']}-${'start' | 'delta' | 'end'}`>;

const kindOf = (event: TextEvent): TextPart['type'] => (event.type.startsWith('text') ? 'text' : 'reasoning');
const slotOf = (event: TextEvent): string =>
  `${event.within?.join() ?? ''} ${kindOf(event)}:${event.partId ?? `@${event.messageId ?? ''}`}`;

function close(conversation: Conversation, slot: string): void {
  const entry = conversation.openTexts.get(slot);
  if (!entry) return;
  conversation.openTexts.delete(slot);
  releaseHeldText(conversation, entry);
  entry.open = false;
  conversation.update(entry);
}

/** Ends every open text, or only those of one call's subagent. */
export function closeAllTexts(conversation: Conversation, call?: CallEntry): void {
  for (const [slot, { owner }] of conversation.openTexts) if (!call || owner.parent === call) close(conversation, slot);
}

export function startText(conversation: Conversation, event: TextEvent): TextEntry {
  close(conversation, slotOf(event));
  const type = kindOf(event);
  const owner = conversation.target(event.messageId);
  // A model call can begin with a `<think>` block. Text that carries on from other text cannot.
  const previous = owner.entries.findLast((entry) =>
    entry.part.type === 'text' ? /\S/.test(entry.part.text) : isModelOutput(entry) || entry.part.type === 'marker',
  );
  const leads = type === 'text' && owner.head.role === 'assistant' && previous?.part.type !== 'text';
  const entry = conversation.add<TextPart>(
    owner,
    { type, text: '', wire: event.wire, startedAt: type === 'reasoning' ? conversation.now : undefined },
    { open: true, think: leads ? 'undecided' : undefined },
  );
  conversation.openTexts.set(slotOf(event), entry);
  return entry;
}

/**
 * Whether the agent did something else since this part last grew, so that more text belongs below that.
 * Some servers never end a part. One with an id is left open by a call that is still running beside it.
 */
function isSuperseded(entry: Entry, hasId: boolean): boolean {
  const { entries } = entry.owner;
  const last = entries.findLast(isModelOutput);
  if (!last || last === entry) return false;
  if (!hasId) return true;
  const later = entries.slice(entries.lastIndexOf(entry) + 1);
  return !later.some(isText) && later.some(({ part }) => part.type === 'tool' && isFinished(part.status));
}

export function growText(conversation: Conversation, event: EventOf<'text-delta' | 'reasoning-delta'>): void {
  let entry = conversation.openTexts.get(slotOf(event));
  const hasId = event.partId !== undefined;
  const movedOn = !hasId && event.messageId === undefined && entry?.owner !== conversation.current;
  if (!entry || (event.text && (movedOn || isSuperseded(entry, hasId)))) entry = startText(conversation, event);
  if (event.wire) conversation.update(entry, mergeWire(entry.part, event));
  (entry.think || entry.unopened ? appendAroundThinkTags : appendText)(conversation, entry, event.text);
}

export function endText(conversation: Conversation, event: TextEvent): void {
  const entry = conversation.openTexts.get(slotOf(event));
  if (entry) conversation.update(entry, mergeWire(entry.part, event));
  close(conversation, slotOf(event));
}
