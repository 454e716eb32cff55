import type { Conversation } from '../store/conversation.js';
import { parseIfJson } from '../json/json.js';
import type { CallEntry } from '../store/records.js';
import { rareReducers } from '../store/rules.js';
import type { ToolMapping, ToolParts } from '../tool-parts.js';

export function mappingOf(toolParts: ToolParts | undefined, name: string): ToolMapping | null | undefined {
  return toolParts && Object.hasOwn(toolParts, name) ? toolParts[name] : name === 'write_todos' ? 'task' : undefined;
}

/** Whether the input that has streamed so far is a complete JSON object. */
export function isCompleteDraft({ limits }: Conversation, { draft = '' }: CallEntry): boolean {
  return /}\s*$/.test(draft.slice(-9)) && parseIfJson(draft, limits.jsonDepth) !== draft;
}

/** After a call has changed, updates the task or artifact that it is mapped to. */
export const mapCall = (conversation: Conversation, call: CallEntry): void =>
  rareReducers()?.mapCall(conversation, call);
