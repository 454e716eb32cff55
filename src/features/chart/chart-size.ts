import type { Spec, View } from 'vega';
import type { TopLevelSpec } from 'vega-lite';

/** In pixels, with the axes, the legend and the title. */
export interface Size {
  width: number;
  height: number;
}

/** What a category needs along an axis, for its label to be read. */
const MIN_STEP = 16;

/** Whether a chart is one plot that can take any size. Several plots, or a pie of a set radius, keep their own. */
function canFit(chart: TopLevelSpec): boolean {
  if ('layer' in chart) return chart.layer.every((layer) => canFit(layer as TopLevelSpec));
  if (!('mark' in chart)) return false;
  const { row, column, facet } = (chart.encoding ?? {}) as Record<string, unknown>;
  return !(row ?? column ?? facet) && !/"(outerR|r)adius":\d/.test(JSON.stringify(chart.mark));
}

/** The chart at this size, if it can take it. A model does not know the panel, so the size that it gave yields. */
export const fitted = (chart: TopLevelSpec, size: Size): TopLevelSpec | undefined =>
  canFit(chart) ? ({ ...chart, ...size, autosize: { type: 'fit', contains: 'padding' } } as TopLevelSpec) : undefined;

/** Lengthens each axis of a fitted chart that has more categories than room. */
export async function makeRoom(view: View, { scales = [] }: Spec, size: Size): Promise<void> {
  await view.runAsync();
  for (const { name, type } of scales) {
    const side = name === 'x' ? 'width' : name === 'y' && 'height';
    if (!side || (type !== 'band' && type !== 'point')) continue;
    const count = (view.scale(name) as { domain(): unknown[] }).domain().length;
    const lack = count * MIN_STEP - view[side]();
    if (lack > 0) view[side](size[side] + lack);
  }
}
