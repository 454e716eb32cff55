/** Prompts in an attribute: a JSON array, or text with one on each line or between bars. */
export function readSuggestions(value: string | null): string[] {
  try {
    const parsed: unknown = JSON.parse(value ?? '');
    if (Array.isArray(parsed)) return parsed.map(String);
  } catch {
    // It is plain text.
  }
  return (value ?? '')
    .split(/[|｜\r\n]/)
    .map((prompt) => prompt.trim())
    .filter(Boolean);
}
