import type { Limits } from '../limits.js';
import { adoptCall } from './mapped-call.js';
import { Conversation } from '../store/conversation.js';
import { entriesIn, isCall, viewOfMessage } from '../store/records.js';
import type { ToolParts } from '../tool-parts.js';
import type { Message } from '../transcript.js';

/** A history with the tasks and artifacts that its calls are mapped to, and with each step's calls. */
export function withToolParts(
  messages: Message[],
  { limits, toolParts }: { limits: Limits; toolParts?: ToolParts },
): Message[] {
  // When these things happened is not known.
  const conversation = Object.assign(new Conversation(limits), { toolParts, now: undefined as unknown as number });
  for (const message of messages) {
    if (message.role === 'user') conversation.reportedTasks.clear();
    for (const call of entriesIn([conversation.append(message)]).filter(isCall)) adoptCall(conversation, call);
  }
  return conversation.records.map(viewOfMessage);
}
