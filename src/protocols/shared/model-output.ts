// For decoding the protocols that carry a model's own output.
import { agentError, ownError } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asString, type Json, type JsonObject } from '../../core/json/json.js';
import type { Marker, SourcePart } from '../../core/transcript.js';

export const STEP_START: Marker = { type: 'marker', value: { type: 'step-start' }, startsStep: true };

/** A model call begins. What it writes is apart from what the one before it wrote. */
export const NEW_STEP: AgentEvent[] = [{ type: 'text-end' }, { type: 'reasoning-end' }, STEP_START];

/** Holds the place of a result that the provider made itself, which need not come right after its call. */
export const placeOfResult = (resultOf: string): Marker => ({ type: 'marker', value: { resultOf } });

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
  if (!cutBy && /error|fail|malformed|invalid|insufficient|abort|timeout|exceeded|incomplete/.test(name))
    return { type: 'run-end', status: 'failed', error: ownError('model_stopped', { reason: name }) };
  return { type: 'run-end', status: 'completed', cutBy, paused: /^(pause_turn|compaction)$/.test(name) || undefined };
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
