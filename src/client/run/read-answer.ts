import { Failure, ownError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import { copyJson, parseJson, withoutUndefined, type JsonObject } from '../../core/json/json.js';
import { isEdit } from '../../core/reducers/answer.js';
import { agreeingText } from '../../core/reducers/tool-input.js';
import { allowsDecision, type QuestionPart, type ToolPart } from '../../core/transcript.js';
import type { CallRunner } from '../tool-services.js';

/** Checks an answer against its approval or question, and gives a copy that the caller cannot change. Throws if it does not fit. */
export function readAnswer(part: ToolPart | QuestionPart, given: Answer, maxDepth: number, calls?: CallRunner): Answer {
  const { approved, canceled, ...fields } = Object(given) as JsonObject;
  const decision = typeof approved === 'boolean' ? (approved ? 'approve' : 'deny') : 'answer' in fields && 'respond';
  if (!decision && canceled === true) return { canceled };
  const takesText = part.type === 'question' || allowsDecision(part.approval, 'respond');
  if (!decision || (decision === 'respond' && !takesText)) throw new Failure(ownError('bad_answer'));
  // A deeper answer would keep the stored conversation from opening.
  if (decision === 'respond') return { answer: parseJson(JSON.stringify(fields.answer), maxDepth) ?? null };
  const answer = copyJson(given);
  if (part.type === 'question' || !('approved' in answer)) return answer;

  const { approval } = part;
  const { option } = answer;
  // With no option, a yes is for this once, and must not become a choice that the server remembers.
  const isOffered = approval?.options?.some(
    (choice) => choice.approved === approved && (option === undefined ? !choice.always : choice.id === option),
  );
  if ((option !== undefined || (approved && approval?.options?.length)) && !isOffered)
    throw new Failure(ownError('not_offered'));
  const checked = withoutUndefined({ ...answer, inputText: agreeingText(answer, maxDepth) });
  if (!approved || checked.input === undefined || !isEdit(checked, part)) {
    if (!allowsDecision(approval, decision)) throw new Failure(ownError('not_offered'));
    return withoutUndefined({ ...answer, input: undefined, inputText: undefined });
  }
  if (!approval?.editable) throw new Failure(ownError('not_editable'));
  const problem = approval.local && calls?.checkInput(approval.schema, checked.input);
  if (problem) throw new Failure(problem);
  return checked;
}
