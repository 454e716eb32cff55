import type { Conversation } from '../store/conversation.js';
import { type AgentError, Failure, ownError } from '../errors.js';
import { type Json, parseJson, sameJson } from '../json/json.js';
import type { CallEntry } from '../store/records.js';
import type { ToolPart } from '../transcript.js';
import { parseUnfinished } from '../json/unfinished-json.js';
import { mapCall } from './call-mapping.js';

/** Up to this size, input is parsed whenever it is read. Beyond it, once per sixteenth of growth: linear in all. */
const ALWAYS_PARSED_LENGTH = 16_384;

export type ReadInput = Pick<ToolPart, 'input' | 'inputText' | 'cause'>;

/** Keeps the original only where it cannot be made again from the value. */
export function originalOf(text: string, value: Json): string | undefined {
  return value === text || JSON.stringify(value) === text ? undefined : text;
}

/** Reads complete input. Empty input is `{}`; unreadable input is kept, with the cause. */
export function readInput(text: string, maxDepth: number): ReadInput {
  if (!text.trim()) return { input: {} };
  let cause: AgentError = ownError('bad_input');
  try {
    const input = parseJson(text, maxDepth);
    if (input !== undefined) return { input: input ?? {}, inputText: originalOf(text, input) };
  } catch (thrown) {
    if (thrown instanceof Failure) cause = thrown.error;
  }
  return { input: parseUnfinished(text, maxDepth) ?? {}, inputText: text, cause };
}

/** The text of an input, if it says the same as the value. Views and requests read either one. */
export function agreeingText({ input, inputText }: ReadInput, maxDepth: number): string | undefined {
  return typeof inputText === 'string' && sameJson(readInput(inputText, maxDepth).input, input) ? inputText : undefined;
}

/** Brings a streaming call's `input` up to what has arrived. */
export function showDraft(conversation: Conversation, entry: CallEntry): void {
  const { draft = '' } = entry;
  conversation.unparsed.delete(entry);
  entry.shown = draft.length;
  const input = entry.plainInput ? draft : parseUnfinished(draft, conversation.limits.jsonDepth);
  if (input !== undefined) conversation.update(entry, { input });
  mapCall(conversation, entry);
}

/** Parsing waits for a reader, so that a burst of deltas costs one parse. */
export function showDrafts(conversation: Conversation, exactly: boolean): void {
  for (const entry of conversation.unparsed) {
    const length = entry.draft?.length ?? 0;
    if (exactly || length < ALWAYS_PARSED_LENGTH || length > (entry.shown ?? 0) * (17 / 16)) {
      showDraft(conversation, entry);
    }
  }
}
