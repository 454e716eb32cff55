/** Whether two objects of one shape hold identical values. */
export function sameFields<T extends object>(next: T, previous: T | undefined): previous is T {
  for (const key in next) if (next[key] !== previous?.[key]) return false;
  return previous !== undefined;
}
