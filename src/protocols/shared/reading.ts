import { agentError } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import {
  asId,
  asRecord,
  asString,
  withoutUndefined,
  isRecord,
  type Json,
  type JsonObject,
} from '../../core/json/json.js';
import type { Usage } from '../../core/transcript.js';

/** The message in an error, wherever the server's framework puts it. */
export function errorMessageIn(value: Json | undefined): string | undefined {
  if (Array.isArray(value)) return value.flatMap((item) => errorMessageIn(item) ?? []).join('; ') || undefined;
  if (!isRecord(value)) return asString(value)?.trim() || undefined;
  const { errorText, error, message, detail, errors, msg, error_description: description, title } = value;
  // Beside a `message`, a string in `error` is only the name of the status.
  const places = [errorText, isRecord(error) ? error : null, message, description, detail, error, errors, msg, title];
  return places.map(errorMessageIn).find(Boolean);
}

/** The end of a run for a frame in which the agent reports an error. */
export function failureIn(frame: JsonObject): RunEnd {
  const error = asRecord(frame.error);
  return {
    type: 'run-end',
    status: 'failed',
    error: agentError(errorMessageIn(frame), asId(frame.code ?? error.code ?? error.type)),
  };
}

/** Adds up token counts, under any of their usual names. */
function usageOf(reports: JsonObject[]): Usage | undefined {
  const sum = (...names: string[]): number | undefined => {
    const counts = reports.flatMap(
      (report) => names.map((name) => report[name]).find(Number.isFinite) ?? [],
    ) as number[];
    return counts.length ? counts.reduce((a, b) => a + b) : undefined;
  };
  const inputTokens = sum('inputTokens', 'input_tokens', 'promptTokens', 'prompt_tokens');
  const outputTokens = sum('outputTokens', 'output_tokens', 'completionTokens', 'completion_tokens');
  const both = inputTokens === undefined || outputTokens === undefined ? undefined : inputTokens + outputTokens;
  const counted: Usage = withoutUndefined({
    inputTokens,
    outputTokens,
    totalTokens: sum('totalTokens', 'total_tokens') ?? both,
  });
  return Object.keys(counted).length ? counted : undefined;
}

/** `reports` add up to the request's tokens. Without any, `steps` do, which has one for each call of the model. */
export function usageEvents(reports: JsonObject[], model?: Json, steps: JsonObject[] = []): AgentEvent[] {
  const usage = usageOf(reports) ?? usageOf(steps);
  if (!usage && !asId(model)) return [];
  return [{ type: 'usage', usage, contextTokens: usageOf(steps.slice(-1))?.totalTokens, model: asId(model) }];
}
