import type { Spec, View } from 'vega';
import type { TopLevelSpec } from 'vega-lite';

/** In pixels, with the axes, the legend and the title. */
export interface Size {
  width: number;
  height: number;
}

/** What a category needs along an axis, for its label to be read. */
const MIN_STEP = 16;
/** What the plot keeps, however much its labels and legend take. */
const MIN_PLOT = 160;

/** Whether a chart is one plot that can take any size. Several plots, or a pie of a set radius, keep their own. */
function canFit(chart: TopLevelSpec): boolean {
  if ('layer' in chart) return chart.layer.every((layer) => canFit(layer as TopLevelSpec));
  if (!('mark' in chart)) return false;
  const { row, column, facet } = (chart.encoding ?? {}) as Record<string, unknown>;
  return !(row ?? column ?? facet) && !/"(outerR|r)adius":\d/.test(JSON.stringify(chart.mark));
}

/** A model does not know the panel, so the length that it gave yields, unless that is plainly meant to scroll. */
const lengthFor = (given: unknown, room: number): number =>
  typeof given === 'number' && given > 2 * room ? given : room;

/** The chart at this size, if it can take it. */
export function fitted(chart: TopLevelSpec, size: Size): TopLevelSpec | undefined {
  if (!canFit(chart)) return undefined;
  const given = chart as Partial<Record<keyof Size, unknown>>;
  const [width, height] = [lengthFor(given.width, size.width), lengthFor(given.height, size.height)];
  return { ...chart, width, height, autosize: { type: 'fit', contains: 'padding' } } as TopLevelSpec;
}

/** Lets a fitted chart outgrow its size where its plot would be too small, or its text cut off. */
export async function makeRoom(view: View, { scales = [] }: Spec): Promise<void> {
  await view.runAsync();
  const lengthOf = (axis: string, fitted: number): number => {
    const hasSteps = scales.some(({ name, type }) => name === axis && (type === 'band' || type === 'point'));
    const steps = hasSteps ? (view.scale(axis) as { domain(): unknown[] }).domain().length : 0;
    return Math.max(fitted, MIN_PLOT, steps * MIN_STEP);
  };
  const [width, height] = [lengthOf('x', view.width()), lengthOf('y', view.height())];
  view.signal('autosize', { type: 'pad' }).width(width).height(height);
}
