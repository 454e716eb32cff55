/** Keeps letters and digits: the part of a text that every renderer must agree on. */
export function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '');
}
