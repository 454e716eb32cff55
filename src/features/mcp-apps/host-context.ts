import type { JsonObject } from '../../toolkit/core.js';

/** The standard's colours, without `--color-`, and ours for each. */
const COLORS = {
  'background-primary': 'var(--_bg)',
  'background-secondary': 'var(--_surface)',
  'background-tertiary': 'var(--_fill)',
  'background-inverse': 'var(--_primary)',
  'background-info': 'var(--_accent-soft)',
  'background-danger': 'var(--_danger-soft)',
  'background-success': 'var(--_success-soft)',
  'background-warning': 'var(--_warning-soft)',
  'text-primary': 'var(--_text)',
  'text-secondary': 'var(--_text-muted)',
  'text-tertiary': 'var(--_text-muted)',
  'text-inverse': 'var(--_on-primary)',
  'text-info': 'var(--_accent)',
  'text-danger': 'var(--_danger)',
  'text-success': 'var(--_success)',
  'text-warning': 'var(--_warning)',
  'border-primary': 'var(--_border)',
  'border-secondary': 'var(--_border)',
  'ring-primary': 'var(--_accent)',
};

const OTHERS = {
  '--font-sans': '--_font',
  '--font-mono': '--_mono',
  '--border-radius-sm': '--_radius-s',
  '--border-radius-md': '--_radius-m',
  '--border-radius-lg': '--_radius-l',
  '--border-radius-xl': '--_radius-xl',
};

/** An app in the thread never fills the screen, so the page around it stays in sight. */
export const maxHeight = (): number => Math.round(Math.min(800, innerHeight * 0.85));

/** How the page looks where `probe` is, and who reads it. */
export function surroundingsOf(probe: HTMLElement, locale: string): JsonObject {
  const computed = getComputedStyle(probe);
  // A token holds the colours of both schemes, and only a property that uses it gives one.
  const resolve = (color: string): string => {
    probe.style.caretColor = color;
    return computed.caretColor;
  };
  const colors = Object.entries(COLORS).map(([name, color]) => [`--color-${name}`, resolve(color)]);
  const others = Object.entries(OTHERS).map(([name, token]) => [name, computed.getPropertyValue(token)]);
  return {
    theme: resolve('light-dark(black, white)') === resolve('white') ? 'dark' : 'light',
    styles: { variables: Object.fromEntries([...colors, ...others]) as JsonObject },
    locale,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web',
    deviceCapabilities: {
      touch: matchMedia('(any-pointer: coarse)').matches,
      hover: matchMedia('(hover: hover)').matches,
    },
  };
}
