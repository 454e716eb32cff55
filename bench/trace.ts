import type { Mark } from './types.ts';

interface MarkEvent {
  name: Mark;
  /** The thread's CPU clock, in microseconds. */
  tts?: number;
  ts: number;
}

/** Splits the main thread's CPU time at the driver's marks, into each step's and that of the checks. */
export function readTrace(trace: Buffer): { stepsMs: number[]; checksMs: number } {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: MarkEvent[] };
  const marks = traceEvents.filter(({ name }) => name.startsWith('bench:')).sort((a, b) => a.ts - b.ts);
  if (marks.at(-1)?.name !== 'bench:stop') throw new Error('The trace is incomplete.');
  const stepsMs: number[] = [];
  let checksMs = 0;
  for (const [index, mark] of marks.slice(0, -1).entries()) {
    const next = marks[index + 1];
    if (mark.tts === undefined || next?.tts === undefined) throw new Error('The trace has no thread clock.');
    const ms = (next.tts - mark.tts) / 1000;
    if (mark.name === 'bench:step') stepsMs.push(ms);
    else if (mark.name === 'bench:check') checksMs += ms;
    else stepsMs.push((stepsMs.pop() ?? 0) + ms);
  }
  return { stepsMs, checksMs };
}
