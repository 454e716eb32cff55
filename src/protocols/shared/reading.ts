import { agentError, ownError } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import { newId } from '../../core/ids.js';
import { asId, asRecord, asString, defined, isRecord, type Json, type JsonObject } from '../../core/json/json.js';
import type { Marker, SourcePart, Usage } from '../../core/transcript.js';

export const STEP_START: Marker = { type: 'marker', value: { type: 'step-start' }, startsStep: true };

/** A model call begins. What it writes is apart from what the one before it wrote. */
export const NEW_STEP: AgentEvent[] = [{ type: 'text-end' }, { type: 'reasoning-end' }, STEP_START];

export function deltaOf(kind: 'text' | 'reasoning', text: Json | undefined, wire?: JsonObject): AgentEvent[] {
  return text && typeof text === 'string' ? [{ type: `${kind}-delta`, text, wire }] : [];
}

/** The end of a run, for the reason that a model stopped under any provider's name for it. */
export function endFor(reason?: Json): RunEnd {
  const name = asString(reason)?.toLowerCase() ?? '';
  if (name === 'error') return { type: 'run-end', status: 'failed', error: agentError(undefined) };
  // The provider's stream ended early, behind a server that closed its own properly.
  if (name === 'interrupted') return { type: 'run-end', status: 'failed', error: ownError('cut_off') };
  const cutBy = /length|max_|context_window/.test(name)
    ? 'length'
    : /filter|refusal|safety|recitation|prohibited|blocklist|guardrail|sensitive|spii/.test(name)
      ? 'filter'
      : undefined;
  if (!cutBy && /error|fail|malformed|invalid|insufficient|abort|timeout|incomplete/.test(name))
    return { type: 'run-end', status: 'failed', error: ownError('model_stopped', { reason: name }) };
  return { type: 'run-end', status: 'completed', cutBy, paused: name === 'pause_turn' || undefined };
}

/** Makes sources of citations, one for each page or document however often it is cited. */
export function citer(): (citation: JsonObject) => SourcePart[] {
  const cited = new Set<string>();
  return (citation) => {
    const url = asId(citation.url);
    const title = asId(citation.title ?? citation.document_title ?? citation.filename);
    const key = url ?? title;
    if (!key || cited.has(key)) return [];
    cited.add(key);
    return [{ type: 'source', id: newId(), url, title, snippet: asId(citation.cited_text ?? citation.snippet) }];
  };
}

/** The sentence in an error, wherever the server's framework puts it. */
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
export function usageEvents(reports: JsonObject[], model?: Json): AgentEvent[] {
  const sum = (...names: string[]): number | undefined => {
    const counts = reports.flatMap(
      (report) => names.map((name) => report[name]).find(Number.isFinite) ?? [],
    ) as number[];
    return counts.length ? counts.reduce((a, b) => a + b) : undefined;
  };
  const inputTokens = sum('inputTokens', 'input_tokens', 'promptTokens', 'prompt_tokens');
  const outputTokens = sum('outputTokens', 'output_tokens', 'completionTokens', 'completion_tokens');
  const both = inputTokens === undefined || outputTokens === undefined ? undefined : inputTokens + outputTokens;
  const counted: Usage = defined({
    inputTokens,
    outputTokens,
    totalTokens: sum('totalTokens', 'total_tokens') ?? both,
  });
  const usage = Object.keys(counted).length ? counted : undefined;
  return usage || asId(model) ? [{ type: 'usage', usage, model: asId(model) }] : [];
}

/** A call's complete input, whether it came as a value or as a string of JSON. */
export function inputIn(value: Json | undefined): { input?: Json; text?: string } {
  return typeof value === 'string' ? { text: value } : { input: value ?? undefined };
}

/** An address under `src`, with the same query. */
export function below(src: URL, ...segments: string[]): URL {
  const url = new URL(src);
  url.pathname = [url.pathname.replace(/\/$/, ''), ...segments.map(encodeURIComponent)].join('/');
  return url;
}
