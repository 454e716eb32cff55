import { asId, pick } from '../../core/json/json.js';
import { importer, listIn, prompt, promptParts, result } from '../shared/importing.js';
import { ChatDecoder } from './decoder.js';

export const importChatMessages = importer((message) => {
  const { role, content } = message;
  if (role === 'tool') return [result(message.tool_call_id, 'tool_call_id', content, 'chat')];
  if (role !== 'assistant') {
    const chat = pick(message, 'name', role === 'developer' ? 'role' : '');
    return prompt(message, promptParts(content, 'chat'), chat && { chat });
  }
  if (typeof content !== 'string') listIn(content ?? [], 'content');
  listIn(message.tool_calls ?? [], 'tool_calls');
  const decoder = new ChatDecoder();
  return [
    { type: 'message-start', messageId: asId(message.id) },
    ...decoder.read(message, true),
    ...decoder.completeCalls(),
  ];
});
