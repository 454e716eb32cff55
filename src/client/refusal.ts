import { type AgentError, errorFrom, ownError } from '../core/errors.js';
import type { Answer } from '../core/events.js';
import type { JsonObject } from '../core/json.js';
import { isEdit } from '../core/reducers/approval.js';
import { inputError } from '../core/tools.js';
import type { QuestionPart, ToolPart } from '../core/transcript.js';

/** Why an answer cannot be given to this approval or question, if it cannot. */
export function refusalOf(part: ToolPart | QuestionPart, answer: Answer): AgentError | undefined {
  const { approved, canceled, input } = Object(answer) as JsonObject;
  const fits =
    typeof approved === 'boolean' || canceled === true || (part.type === 'question' && 'answer' in Object(answer));
  if (!fits) return ownError('bad_answer');
  if (part.type !== 'tool' || !approved || input === undefined || !isEdit(Object(answer) as ToolPart, part))
    return undefined;
  if (!part.approval?.editable) return ownError('not_editable');
  try {
    return part.approval.local ? inputError(part.approval.schema, input) : undefined;
  } catch (thrown) {
    return errorFrom(thrown);
  }
}
