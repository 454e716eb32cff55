import { newId } from '../../core/util/ids.js';
import { asId, toText } from '../../core/json/json.js';
import { splitThinkBlock } from '../../core/reducers/think-tags.js';
import type { Part } from '../../core/transcript.js';
import type { Importer } from '../protocol.js';
import { importer, listIn, unreadable } from '../shared/importing.js';
import { headOf, INSTRUCTIONS_ID, resultEvent } from './messages.js';
import { nestByRun, partsOf } from '../ag-ui-workflows/snapshots.js';

const importFlat = importer((message, { jsonDepth }) => {
  const { content } = message;
  const id = asId(message.id) ?? newId();
  if (message.role === 'tool') {
    const toolCallId = asId(message.toolCallId) ?? unreadable('toolCallId');
    const error = asId(message.error);
    return [
      error
        ? { type: 'tool-error', toolCallId, error, wire: { resultId: id } }
        : resultEvent(toolCallId, { ...message, messageId: id }),
    ];
  }
  if (!/^(user|assistant|system|developer|reasoning|activity)$/.test(toText(message.role))) unreadable('role');
  const head = headOf(message);
  const { role } = head;
  if (role !== 'assistant' && typeof content !== 'string') listIn(content, 'content');
  const parts = partsOf({ ...message, id }, jsonDepth).flatMap((part): Part[] =>
    role === 'assistant' && part.type === 'text' ? splitThinkBlock(part) : [part],
  );
  if (id === INSTRUCTIONS_ID) return [];
  return [{ type: 'message', message: { id, ...head, status: 'completed', parts } }];
});

export const importMessages: Importer = (messages, limits) => nestByRun(importFlat(messages, limits));
