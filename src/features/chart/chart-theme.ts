import type { Config } from 'vega-lite';
import type { Look } from '../../toolkit/content.js';
import type { Size } from './chart-size.js';

/** In a narrower chart, the legend goes below the plot. */
const MIN_WIDTH_FOR_LEGEND = 480;

/** The colours and type of a look, as Vega-Lite's settings. A chart's own come before them. */
export function configFor(look: Look, { width }: Size): Config {
  const { text, textMuted, border, borderStrong, accent, accentSoft, series, tints } = look;
  const guide = {
    labelColor: textMuted,
    titleColor: text,
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: 500,
  } as const;
  const ramp = [accentSoft, accent];
  return {
    // On paper and in a file, the page's background is not behind it.
    background: look.background,
    font: look.font,
    axis: { ...guide, domainColor: borderStrong, tickColor: borderStrong, gridColor: border },
    legend: {
      ...guide,
      ...(width < MIN_WIDTH_FOR_LEGEND && { orient: 'bottom', columns: 2 }),
      symbolBaseFillColor: 'transparent',
      symbolBaseStrokeColor: borderStrong,
    },
    header: guide,
    title: { color: text, subtitleColor: textMuted, fontSize: 14, fontWeight: 600, anchor: 'start', offset: 12 },
    mark: { color: accent },
    text: { color: text },
    rule: { color: text },
    range: {
      category: series,
      ordinal: { scheme: [tints[0], accent] },
      ramp,
      heatmap: ramp,
      diverging: [look.danger, look.fill, accent],
    },
  } as Config;
}
