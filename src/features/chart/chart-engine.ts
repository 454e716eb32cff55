// Built into one file with all of Vega, which is both a worker's script and a module for the page.
import { ingest, tupleid } from 'vega';
import { type ChartJob, type ChartResult, drawChart } from './draw-chart.js';
import { metered } from './meter.js';

/** Rows of data at every stage, and the marks made from them. */
const MAX_TUPLES = 1_500_000;

/** Vega numbers its tuples, and reading the count adds one. */
let reads = 0;
const countTuples = (): number => Number(tupleid(ingest({}))) - ++reads;

export async function draw(job: ChartJob, milliseconds: number): Promise<ChartResult> {
  const deadline = Date.now() + milliseconds;
  const lastTuple = countTuples() + MAX_TUPLES;
  const mustStop = (): boolean => Date.now() > deadline || countTuples() > lastTuple;
  try {
    return (await metered(mustStop, () => drawChart(job))) ?? { refusal: 'tooCostly' };
  } catch (thrown) {
    return { error: thrown instanceof Error ? thrown.message : String(thrown) };
  }
}

if ('WorkerGlobalScope' in globalThis) {
  onmessage = async ({ data }: MessageEvent<Parameters<typeof draw>>) => postMessage(await draw(...data));
  postMessage('ready');
}
