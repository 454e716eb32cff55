import { asRecord, type ToolPart } from '../../../toolkit/core.js';
import { allowsDecision, unpackJson } from '../../../toolkit/messages.js';
import { reportsFailure } from './fields.js';

/** Whether an edit ran: it did not fail, was no trial, and the user did not answer in place of the tool. */
export function hasChangedFiles({ status, approval, input, output }: ToolPart): boolean {
  const { dryRun, dry_run: snakeCase } = asRecord(input);
  const isAnswered = approval?.approved === false || (allowsDecision(approval, 'respond') && !approval?.approved);
  return status === 'completed' && !isAnswered && !dryRun && !snakeCase && !reportsFailure(unpackJson(output ?? null));
}
