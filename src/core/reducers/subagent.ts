import type { Conversation } from '../store/conversation.js';
import { MAX_SUBAGENT_DEPTH } from '../transcript.js';
import { addCall, closeInput } from './tool.js';

/** Does something as the subagent at the end of this path of calls. A call that nobody announced is made, with no name. */
export function asSubagent(conversation: Conversation, path: string[] | undefined, act: () => void, depth = 0): void {
  const toolCallId = depth < MAX_SUBAGENT_DEPTH ? path?.[depth] : undefined;
  if (toolCallId === undefined) return act();
  const known = conversation.findOwnCall(toolCallId, conversation.parent);
  const call = closeInput(conversation, known ?? addCall(conversation, { toolCallId }));
  // It stood still between two responses, while its subagent waited.
  if (call.part.status === 'pending') conversation.update(call, { status: 'running' });
  conversation.inside(call, () => asSubagent(conversation, path, act, depth + 1));
}
