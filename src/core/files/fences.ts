/** A file without the Markdown fence that models wrap around it. */
export function unfenced(text: string): string {
  return /^\s*```/.test(text) ? text.trim().replace(/^```.*|```$/g, '') : text;
}

/** A Markdown fence of at least this length that nothing in the text can close. */
export function fenceFor(text: string, length: number): string {
  const fence = '`'.repeat(length);
  return text.includes(fence) ? fenceFor(text, length * 2) : fence;
}
