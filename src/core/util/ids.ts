/** A UUID, which some servers insist on. `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function newId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, (_, at: number) => ((digits[at] ?? 0) % 16).toString(16));
}
