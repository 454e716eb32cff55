import { pictureView, trustedScriptUrl } from '../../toolkit/content.js';
import type { ChartJob, ChartResult } from './draw-chart.js';
import './strings.js';

const WORKER_MS = 10_000;
/** Limits on the main thread, which is blocked meanwhile: for a first try, and for when no worker can start. */
const TRIAL_MS = 500;
const PAGE_MS = 1500;

/** The space around the picture, on both sides together. */
const PADDING = 32;
const MIN_WIDTH = 300;
const MIN_HEIGHT = 340;
/** A viewer may take its height from the chart, and must not make it grow by that. */
const HEIGHT_STEP = 20;
/** Of its height to its width. */
const MAX_RATIO = 0.8;

const TOO_COSTLY: ChartResult = { refusal: 'tooCostly' };

/** The build points this, and the import below, at the one file that it makes of the engine. */
function locateEngine(): URL {
  try {
    return new URL('./chart-engine.js', import.meta.url);
  } catch {
    // A bundler has made this a classic script, which does not know its address.
    return new URL('about:blank');
  }
}

let pageWork: Promise<unknown> = Promise.resolve();

/** Draws one chart at a time, and yields to the page before each. */
function drawOnPage(job: ChartJob, milliseconds: number, signal: AbortSignal): Promise<ChartResult> {
  const drawing = pageWork.then(async () => {
    const { draw } = await import('./chart-engine.js');
    await new Promise((resolve) => setTimeout(resolve, 20));
    signal.throwIfAborted();
    return draw(job, milliseconds);
  });
  pageWork = drawing.catch(() => undefined);
  return drawing;
}

/** Gives nothing if no worker can start. */
async function drawInWorker(job: ChartJob, signal: AbortSignal): Promise<ChartResult | undefined> {
  // A worker's script must be of the page's origin, but may import from any.
  const engine = locateEngine();
  const importer = new Blob([`import ${JSON.stringify(engine.href)};`], { type: 'text/javascript' });
  const url = engine.origin === origin ? engine.href : URL.createObjectURL(importer);
  let worker: Worker | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const started = (worker = new Worker(trustedScriptUrl(url), { type: 'module' }));
    return await new Promise((resolve) => {
      signal.addEventListener('abort', () => resolve(TOO_COSTLY));
      started.onerror = (event) => {
        event.preventDefault();
        resolve(timer ? TOO_COSTLY : undefined);
      };
      started.onmessage = ({ data }: MessageEvent<ChartResult | 'ready'>) => {
        if (data !== 'ready') return resolve(data);
        timer = setTimeout(resolve, WORKER_MS, TOO_COSTLY);
        started.postMessage([job, WORKER_MS]);
      };
    });
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    worker?.terminate();
    URL.revokeObjectURL(url);
  }
}

async function draw(job: ChartJob, signal: AbortSignal): Promise<ChartResult> {
  // A page's policy may forbid and report a worker from another origin, so an ordinary chart is drawn without one.
  const trial = locateEngine().origin === origin ? TOO_COSTLY : await drawOnPage(job, TRIAL_MS, signal);
  if (!('refusal' in trial)) return trial;
  signal.throwIfAborted();
  return (await drawInWorker(job, signal)) ?? drawOnPage(job, PAGE_MS, signal);
}

export default pictureView(
  (content, look, room) => {
    const width = Math.max(MIN_WIDTH, room.width - PADDING);
    const free = room.height - PADDING;
    const height = Math.max(MIN_HEIGHT, Math.min(Math.round(width * MAX_RATIO), free - (free % HEIGHT_STEP)));
    return { content, look, size: { width, height } };
  },
  async (job, { t, signal }) => {
    const result = await draw({ ...job, locale: t.locale }, signal);
    if ('refusal' in result) throw new Error(t(result.refusal, result.params));
    if ('error' in result) throw new Error(result.error);
    return result;
  },
);
