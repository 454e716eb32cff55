import { asId, asString, type JsonObject, toText } from '../../core/json/json.js';
import { importer, listIn, prompt, promptParts, result, unreadable } from '../shared/importing.js';
import { NEW_STEP } from '../shared/model-output.js';
import { ItemReader } from './items.js';

const isResult = ({ type }: JsonObject): boolean => toText(type).endsWith('_call_output');
const isAnswer = ({ type }: JsonObject): boolean => type === 'mcp_approval_response';
const isOutput = (item: JsonObject): boolean =>
  item.role ? item.role === 'assistant' : Boolean(item.type) && !isResult(item) && !isAnswer(item);

export const importItems = importer((item, _limits, previous) => {
  const { role, content } = item;
  if (isResult(item)) {
    const read = result(item.call_id, 'call_id', item.output, 'responses');
    // The output of a built-in tool has a shape of its own, so it is kept whole.
    return /^(function|custom)/.test(toText(item.type)) ? [read] : new ItemReader().finish({ shown: '' }, item);
  }
  if (isAnswer(item)) {
    const id = asId(item.approval_request_id) ?? unreadable('approval_request_id');
    return [
      {
        type: 'answer',
        id,
        answer: { approved: item.approve === true, reason: asString(item.reason) },
        fromServer: true,
      },
    ];
  }
  if (!isOutput(item))
    return prompt(item, promptParts(content, 'responses'), role === 'developer' ? { responses: { role } } : undefined);
  if (role && typeof content !== 'string') listIn(content, 'content');
  return [
    ...(isOutput(previous) ? [] : NEW_STEP),
    ...new ItemReader().finish({ shown: '' }, { type: 'message', ...item }),
  ];
});
