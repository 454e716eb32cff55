import type { Json } from '../json/json.js';
import { checkSchema } from './schema.js';
import type { SchemaProblem } from './walk.js';

const MAX_PROBLEMS = 10;
const MAX_BOUND_LENGTH = 1000;

function describe({ path, keyword, bound }: SchemaProblem): string {
  const rule = JSON.stringify(bound ?? false).slice(0, MAX_BOUND_LENGTH);
  let text = `Must meet the rule ${keyword}: ${rule}.`;
  if (keyword === 'required') text = `The required property "${path.at(-1)}" is missing.`;
  else if (keyword === 'format') text = bound === 'email' ? 'Enter an email address.' : `Must be a valid ${bound}.`;
  else if (keyword === 'pattern') text = 'Does not match its pattern.';
  else if (bound === false || /^(properties|items|false)$/.test(keyword)) text = 'Is not allowed.';
  // The problems with each alternative follow.
  else if (/Of$/.test(keyword)) text = `Must fit one of the alternatives (${keyword}).`;
  return path.length ? `${path.join('.')}: ${text}` : text;
}

/** Why a value does not fit a JSON Schema, in words for the agent, or an empty string. Throws if it cannot be checked. */
export function explainProblems(schema: Json, value: Json, formats: boolean): string {
  return checkSchema(schema, value, formats).slice(0, MAX_PROBLEMS).map(describe).join(' ');
}
