// A picture is an image, which no token reaches. So the tokens are read where it shows, and again when they change.

const COLOURS = {
  background: 'var(--_bg)',
  surface: 'var(--_surface)',
  fill: 'var(--_fill)',
  border: 'var(--_border)',
  borderStrong: 'var(--_border-strong)',
  text: 'var(--_text)',
  textMuted: 'var(--_text-muted)',
  accent: 'var(--_accent)',
  accentSoft: 'var(--_accent-soft)',
  warning: 'var(--_warning)',
  warningSoft: 'var(--_warning-soft)',
  danger: 'var(--_danger)',
  dangerSoft: 'var(--_danger-soft)',
};

/** The theme as plain values. Each colour is in hexadecimal. */
export interface Look extends Record<keyof typeof COLOURS, string> {
  isDark: boolean;
  font: string;
  /** Colours that tell series apart: the accent, and then other hues of like strength. */
  series: string[];
  /** Each of `series`, faint enough to have text on it. */
  tints: string[];
}

const SERIES_LENGTH = 12;
/** Steps of this many degrees never come back to a hue. */
const GOLDEN_ANGLE = 137.5;

function read(probe: HTMLElement): Look {
  const computed = getComputedStyle(probe);
  // A token holds the colours of both schemes, and only a property that uses it gives one.
  const channelsOf = (colour: string, space: string): number[] => {
    probe.style.caretColor = `color-mix(in ${space}, ${colour}, ${colour})`;
    return computed.caretColor.match(/-?\d[\d.e-]*/g)?.map(Number) ?? [];
  };
  const byteOf = (channel: number): string =>
    Math.round(255 * Math.min(1, Math.max(0, channel)))
      .toString(16)
      .padStart(2, '0');
  const hexOf = (colour: string): string => `#${channelsOf(colour, 'srgb').map(byteOf).join('')}`;

  const [, , hue = 0] = channelsOf(COLOURS.accent, 'oklch');
  const series = Array.from({ length: SERIES_LENGTH }, (_, index) => {
    // Neighbours also differ in lightness, for those who see fewer hues.
    const [onLight, onDark] = index % 2 ? [0.68, 0.66] : [0.55, 0.8];
    const at = (lightness: number): string => `oklch(${lightness} 0.12 ${hue + index * GOLDEN_ANGLE})`;
    return hexOf(index ? `light-dark(${at(onLight)}, ${at(onDark)})` : COLOURS.accent);
  });
  const colours = Object.entries(COLOURS).map(([name, colour]) => [name, hexOf(colour)]);
  return {
    ...(Object.fromEntries(colours) as typeof COLOURS),
    isDark: hexOf('light-dark(black, white)') === '#ffffff',
    font: computed.fontFamily,
    series,
    tints: series.map((colour) => hexOf(`color-mix(in oklab, ${colour} 32%, var(--_bg))`)),
  };
}

/**
 * An unseen element that covers the positioned box around it. Put it in a template: it gives the look of that place
 * once it is there, and again whenever the theme or its own size may have changed, until the signal aborts.
 */
export function lookProbe(onLook: (look: Look) => void, signal: AbortSignal): HTMLElement {
  const probe = document.createElement('div');
  probe.style.cssText = 'position:absolute;inset:0;visibility:hidden;font-family:var(--_font)';
  const report = (): unknown => probe.isConnected && onLook(read(probe));
  // Only a transition tells that a style has changed. In a root of their own, no rule for less motion stops these.
  const root = probe.attachShadow({ mode: 'closed' });
  for (const colour of Object.values(COLOURS)) {
    const { style } = root.appendChild(document.createElement('i'));
    style.cssText = `color:${colour};transition:color 1ms,font-family 1ms allow-discrete`;
  }
  let timer = setTimeout(report);
  const reportSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(report);
  };
  root.addEventListener('transitionend', reportSoon);
  const observer = new ResizeObserver(reportSoon);
  if (!signal.aborted) observer.observe(probe);
  signal.addEventListener('abort', () => observer.disconnect());
  return probe;
}
