import Papa from 'papaparse';
import { type Loader, logger, None, type Mark, parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import type { Look } from '../../toolkit/content.js';
import type { StringKey } from '../../toolkit/ui.js';
import { numberLocale, timeLocale } from './chart-locale.js';
import { fitted, makeRoom, type Size } from './chart-size.js';
import { configFor } from './chart-theme.js';
import { interpreter } from './expressions.js';

export interface ChartJob {
  content: string;
  look: Look;
  size: Size;
  locale: string;
}

type Refusal = { refusal: StringKey; params?: Record<string, string | number> };
export type ChartResult = { svg: string; width: number } | Refusal | { error: string };

/** A long `sequence` is the commonest cause of a costly chart, so it has its own message. */
const MAX_GENERATED_ROWS = 100_000;
/** The main thread has to parse the SVG, so its size is limited. */
const MAX_ELEMENTS = 60_000;
const MAX_SVG_LENGTH = 12_000_000;
/** In an image nothing reads the marks' descriptions, and past this length they are worth leaving out. */
const MAX_DESCRIBED_LENGTH = 500_000;
/** Of each plot, in a chart that cannot be fitted. */
const HEIGHT = 300;
/** What axes and a legend take beside the plot. */
const MARGINS = 160;
/** A chart that cannot be fitted is enlarged as a whole, up to this. */
const MAX_SCALE = 1.5;

const refuse = (): Promise<never> => Promise.reject(new Error('A chart loads nothing.'));
/** Vega asks its loader for all data, and about each link and image. */
const NO_LOADER: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

interface DataSource {
  url?: unknown;
  values?: unknown;
  format?: { type?: string; delimiter?: string };
  transform?: { type: string; start?: number; stop?: number; step?: number; steps?: number }[];
}

function refusalOf(sources: DataSource[]): Refusal | undefined {
  if (sources.some(({ url }) => url)) return { refusal: 'chartRemote' };
  for (const { type, start = 0, stop = 0, step, steps = 0 } of sources.flatMap(({ transform }) => transform ?? [])) {
    const rows = type === 'sequence' ? (stop - start) / (step || 1) : steps;
    if (!(rows <= MAX_GENERATED_ROWS)) return { refusal: 'chartTooLarge', params: { limit: MAX_GENERATED_ROWS } };
  }
  return undefined;
}

/** Vega's SVG renderer throws where the loader refuses a link. */
function removeLinks(marks: Mark[] = []): void {
  for (const mark of marks) {
    delete mark.encode?.update?.href;
    if (mark.type === 'group') removeLinks(mark.marks);
  }
}

/** Vega's own reader of delimited text needs `eval`. */
function readInlineTable(source: DataSource): void {
  const { values, format } = source;
  if (typeof values !== 'string' || !format || !/^[cdt]sv$/.test(format.type ?? '')) return;
  source.values = Papa.parse(values, { header: true, skipEmptyLines: true, delimiter: format.delimiter }).data;
  format.type = 'json';
}

export async function drawChart({ content, look, size, locale }: ChartJob): Promise<ChartResult> {
  const plotWidth = Math.max(220, Math.min(640, size.width - MARGINS));
  const plot = { stroke: null, continuousWidth: plotWidth, continuousHeight: HEIGHT, step: 40 };
  // Vega draws outside the page, where it has no container to measure.
  const sized = (key: string, value: unknown): unknown =>
    value === 'container' && /^(width|height)$/.test(key)
      ? key === 'width'
        ? plotWidth + MARGINS / 2
        : HEIGHT
      : value;
  const given = JSON.parse(content.trim(), sized) as TopLevelSpec;
  // A chart with a background of its own was written for Vega's dark text.
  const isThemed = /^(transparent|none|)$/.test(String(given.background ?? given.config?.background ?? ''));
  const fit = fitted(given, size);
  const config = { view: plot, ...(isThemed && configFor(look, size)) };
  const { spec } = compile(fit ?? given, { config, logger: logger(None) });
  const sources = (spec.data ?? []) as DataSource[];
  const refusal = refusalOf(sources);
  if (refusal) return refusal;
  sources.forEach(readInlineTable);
  removeLinks(spec.marks);
  // Vega reads dates with the names that it writes them with, and a chart's data does not follow the page.
  const readsDates = /"(date|utc):|(time|utc)Parse/.test(JSON.stringify(spec));
  const pageLocale = { number: numberLocale(locale), time: readsDates ? undefined : timeLocale(locale) };
  spec.config = { locale: pageLocale, ...spec.config };

  let failure: unknown;
  const quiet = Object.assign(logger(None), { error: (thrown: unknown) => ((failure ??= thrown), quiet) });
  const view = new View(parse(spec, undefined, { ast: true }), {
    expr: interpreter,
    loader: NO_LOADER,
    logger: quiet,
    renderer: 'none',
  });
  try {
    if (fit) await makeRoom(view, spec);
    let svg = await view.toSVG();
    if (failure) throw failure;
    if (svg.length > MAX_DESCRIBED_LENGTH) svg = svg.replace(/ (aria-\w+|role)="[^"<]*"/g, '');
    if (svg.length > MAX_SVG_LENGTH || svg.split(/<\w/).length > MAX_ELEMENTS) return { refusal: 'tooCostly' };
    const measure = (side: keyof Size): number => Number(RegExp(` ${side}="([\\d.]+)"`).exec(svg)?.[1] ?? size[side]);
    const scale = Math.min(MAX_SCALE, size.width / measure('width'), size.height / measure('height'));
    return { svg, width: measure('width') * Math.max(1, scale) };
  } finally {
    view.finalize();
  }
}
