export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const ascending = (values: number[]): number[] => values.toSorted((a, b) => a - b);

export function median(values: number[]): number {
  const middle = ascending(values).slice(Math.floor((values.length - 1) / 2), Math.floor(values.length / 2) + 1);
  return sum(middle) / middle.length;
}

/** By nearest rank, so the result is a value that was measured. */
export function percentile(values: number[], share: number): number {
  return ascending(values)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function lastTenthOverFirst(values: number[]): number {
  const tenth = Math.ceil(values.length / 10);
  return sum(values.slice(-tenth)) / sum(values.slice(0, tenth));
}
