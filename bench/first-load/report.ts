import { table, whole } from '../report.ts';
import { median } from '../statistics.ts';
import type { ProductName } from './subjects.ts';
import { roundTrips, WAITS, type Wait, type Waits } from './timings.ts';
import { STATES, type State, type Weight, type Weights } from './weights.ts';

export interface Measured {
  name: ProductName;
  weights: Weights;
  runs: Waits[];
}

const WAIT_NAMES = Object.keys(WAITS) as (keyof Waits)[];

const kilobytes = (bytes: number): string => (bytes / 1000).toFixed(1);
const samples = ({ runs }: Measured, wait: keyof Waits): Wait[] => runs.flatMap((run) => run[wait] ?? []);
const medianMs = (waits: Wait[]): number => median(waits.map(({ ms }) => ms));

function weightCell(weight: Weight | undefined, budget = Infinity): string {
  if (!weight) return '';
  const css = weight.css ? ` + ${kilobytes(weight.css)} CSS` : '';
  return `${kilobytes(weight.script)}${css}${weight.script > budget ? ' **missed**' : ''}`;
}

function weightTable(results: Measured[]): string {
  const rows = Object.entries(STATES).map(([state, { name, budget }]) => [
    name,
    budget ? String(budget / 1000) : '',
    ...results.map(({ name, weights }) =>
      weightCell(weights[state as State], name === 'ours-lazy' ? budget : undefined),
    ),
  ]);
  return table(['Gzipped script, KB', 'Budget', ...results.map(({ name }) => name)], rows);
}

function timeTable(results: Measured[]): string {
  const cell = (waits: Wait[]): string =>
    waits.length ? `${whole(medianMs(waits))} (${median(waits.map(roundTrips))})` : '';
  const rows = WAIT_NAMES.map((wait) => [WAITS[wait], ...results.map((result) => cell(samples(result, wait)))]);
  const title = `Median ms of ${results[0]?.runs.length} (round trips)`;
  return table([title, ...results.map(({ name }) => name)], rows);
}

function ratioTable(results: Measured[]): string[] {
  const lazy = results.find(({ name }) => name === 'ours-lazy');
  const others = results.filter((result) => result !== lazy);
  if (!lazy || others.length === 0) return [];
  const rows = WAIT_NAMES.map((wait) => [
    WAITS[wait],
    ...others
      .map((other) => samples(other, wait))
      .map((waits) => (waits.length ? `${(medianMs(samples(lazy, wait)) / medianMs(waits)).toFixed(2)}×` : '')),
  ]);
  return [table(['Time of ours-lazy over that of', ...others.map(({ name }) => name)], rows)];
}

export function reportFirstLoad(results: Measured[], environment: string): string {
  return [weightTable(results), timeTable(results), ...ratioTable(results), environment].join('\n\n');
}

/** When each request of the last run started and ended, in ms from the start of the wait. */
export function listRequests(results: Measured[]): string {
  const lines = results.flatMap((result) =>
    WAIT_NAMES.flatMap((wait) => {
      const last = samples(result, wait).at(-1);
      if (!last) return [];
      return [
        `${result.name}, ${WAITS[wait]}: ${whole(last.ms)} ms`,
        ...last.requests.map(({ path, start, end }) => `${whole(start).padStart(8)}${whole(end).padStart(8)}  ${path}`),
      ];
    }),
  );
  return lines.join('\n');
}
