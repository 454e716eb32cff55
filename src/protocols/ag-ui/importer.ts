import { newId } from '../../core/util/ids.js';
import { asId, toText } from '../../core/json/json.js';
import { splitThinkBlock } from '../../core/reducers/think-tags.js';
import type { Part } from '../../core/transcript.js';
import { importer, listIn, unreadable } from '../shared/importing.js';
import { INSTRUCTIONS_ID, messageWireOf, resultEvent, roleOf } from './messages.js';
import { partsOf } from '../ag-ui-workflows/snapshots.js';

export const importMessages = importer((message, { jsonDepth }) => {
  const { content } = message;
  const id = asId(message.id) ?? newId();
  if (message.role === 'tool') {
    const toolCallId = asId(message.toolCallId) ?? unreadable('toolCallId');
    const error = asId(message.error);
    return [
      error
        ? { type: 'tool-error', toolCallId, error, wire: { resultId: id } }
        : resultEvent(toolCallId, { content, messageId: id }),
    ];
  }
  if (!/^(user|assistant|system|developer|reasoning|activity)$/.test(toText(message.role))) unreadable('role');
  const role = roleOf(message.role);
  if (role !== 'assistant' && typeof content !== 'string') listIn(content, 'content');
  const parts = partsOf({ ...message, id }, jsonDepth).flatMap((part): Part[] =>
    role === 'assistant' && part.type === 'text' ? splitThinkBlock(part) : [part],
  );
  if (id === INSTRUCTIONS_ID) return [];
  return [{ type: 'message', message: { id, role, status: 'completed', parts, wire: messageWireOf(message) } }];
});
