import { type AgentError, type Json, ownError } from '../../toolkit/core.js';
import { explainProblems } from '../../toolkit/tools.js';

/** Why a tool may not run with this input, if it may not. Throws if the input cannot be checked. */
export function inputError(schema: Json | undefined, input: Json): AgentError | undefined {
  // `format` only annotates, and tools take more than a strict reading of it would.
  const detail = schema ? explainProblems(schema, input, false) : '';
  return detail ? ownError('invalid_input', { detail }) : undefined;
}
