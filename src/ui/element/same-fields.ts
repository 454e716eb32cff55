/** Whether two objects of one shape hold identical values. */
export function sameFields<T extends object>(next: T, previous: T | undefined): previous is T {
  return previous !== undefined && (Object.keys(next) as (keyof T)[]).every((key) => next[key] === previous[key]);
}
