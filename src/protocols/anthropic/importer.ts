import type { AgentEvent } from '../../core/events.js';
import { asId, type JsonObject } from '../../core/json/json.js';
import { importer, listIn, prompt, promptParts, result, unreadable } from '../shared/importing.js';
import { NEW_STEP } from '../shared/model-output.js';
import { BlockReader, textIn } from './blocks.js';

function readResult(block: JsonObject): AgentEvent {
  const toolCallId = asId(block.tool_use_id) ?? unreadable('tool_use_id');
  return block.is_error
    ? { type: 'tool-error', toolCallId, error: textIn(block) }
    : result(toolCallId, '', block.content, 'anthropic');
}

export const importMessages = importer((message) => {
  const { role, content } = message;
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : listIn(content, 'content');
  if (role === 'assistant') {
    const reader = new BlockReader();
    return [...NEW_STEP, ...blocks.flatMap((block) => reader.readWhole(block))];
  }
  // Results come in the user's role, but belong to the assistant message.
  const results = blocks.filter(({ type }) => type === 'tool_result');
  const rest = blocks.filter((block) => !results.includes(block));
  return [...results.map(readResult), ...(rest.length ? prompt(message, promptParts(rest, 'anthropic')) : [])];
});
