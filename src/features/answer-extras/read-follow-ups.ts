import { asRecord, asString, type Json } from '../../toolkit/core.js';

export interface Suggestion {
  label: string;
  prompt: string;
}

const MAX_SUGGESTIONS = 6;

const firstText = (...values: (Json | undefined)[]): string | undefined =>
  values.map((value) => asString(value)?.trim()).find(Boolean);

/**
 * Reads a list, or an object that holds one, of strings or of objects: CopilotKit's `{ title, message }`, assistant-ui's
 * `{ prompt, text? }` and the like. Blank items and repeats are left out.
 */
export function readFollowUps(value: unknown): Suggestion[] {
  const items: Json[] = [value, ...Object.values(asRecord(value as Json))].find(Array.isArray) ?? [];
  const found = new Map<string, Suggestion>();
  for (const item of items) {
    const { prompt: given, message, question, text, label, title } = asRecord(item);
    const prompt = firstText(item, given, message, question, text, label, title);
    if (prompt) found.set(prompt, { prompt, label: firstText(title, label, text) ?? prompt });
    if (found.size === MAX_SUGGESTIONS) break;
  }
  return [...found.values()];
}
