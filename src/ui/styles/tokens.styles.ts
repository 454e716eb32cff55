// Made from tokens.ts by `npm run manifest`. Do not edit.
import { css } from 'lit';

/** Reads each public token once, into a private copy. Assigning a public one here would hide the page's value. */
export const tokens = css`
  :host {
    --_accent: var(--agent-color-accent, light-dark(#1f5bd0, #8ab4ff));
    --_primary-auto: var(--agent-color-accent);
    --_primary: var(--agent-color-primary, var(--_primary-auto, light-dark(#1b1b1f, #ededf0)));
    --_on-primary-auto: color(from var(--agent-color-primary, var(--agent-color-accent)) srgb-linear clamp(0, (0.1791 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1e6, 1) clamp(0, (0.1791 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1e6, 1) clamp(0, (0.1791 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1e6, 1) / 1);
    --_on-primary: var(--agent-color-on-primary, var(--_on-primary-auto, light-dark(#ffffff, #18181b)));
    --_accent-soft-auto: color-mix(in srgb, var(--agent-color-accent) 10%, var(--_bg));
    --_accent-soft: var(--agent-color-accent-soft, var(--_accent-soft-auto, light-dark(#ebf2ff, #1c2842)));
    --_bg: var(--agent-color-bg, light-dark(#ffffff, #18181b));
    --_surface: var(--agent-color-surface, light-dark(#f7f7f8, #202024));
    --_raised: var(--agent-color-raised, light-dark(#ffffff, #27272b));
    --_fill: var(--agent-color-fill, light-dark(#eeeef0, #303036));
    --_border: var(--agent-color-border, light-dark(#e2e2e6, #36363c));
    --_border-strong: var(--agent-color-border-strong, light-dark(#85858f, #7e7e89));
    --_text: var(--agent-color-text, light-dark(#1b1b1f, #ededf0));
    --_text-muted: var(--agent-color-text-muted, light-dark(#5d5d67, #a9a9b3));
    --_success: var(--agent-color-success, light-dark(#17703a, #62cf8b));
    --_success-soft: var(--agent-color-success-soft, light-dark(#e8f6ed, #172e20));
    --_warning: var(--agent-color-warning, light-dark(#865400, #f0bb55));
    --_warning-soft: var(--agent-color-warning-soft, light-dark(#fff6e0, #332813));
    --_danger: var(--agent-color-danger, light-dark(#b9251c, #ff948a));
    --_danger-soft: var(--agent-color-danger-soft, light-dark(#fdeeec, #3a1e1d));
    --_keyword: var(--agent-color-keyword, light-dark(#7a35c2, #cba6ff));
    --_font: var(--agent-font-family, system-ui, sans-serif);
    --_mono: var(--agent-font-family-mono, ui-monospace, Menlo, Consolas, monospace);
    --_size: var(--agent-font-size, max(1rem, 16px));
    --_line-height: var(--agent-line-height, 1.625);
    --_radius-s-auto: calc(var(--agent-radius) * 0.75);
    --_radius-s: var(--agent-radius-s, var(--_radius-s-auto, 6px));
    --_radius-m-auto: var(--agent-radius);
    --_radius-m: var(--agent-radius-m, var(--_radius-m-auto, 8px));
    --_radius-l-auto: calc(var(--agent-radius) * 1.5);
    --_radius-l: var(--agent-radius-l, var(--_radius-l-auto, 12px));
    --_radius-xl-auto: calc(var(--agent-radius) * 2.5);
    --_radius-xl: var(--agent-radius-xl, var(--_radius-xl-auto, 20px));
    --_radius-round-auto: calc(var(--agent-radius) * 3.5);
    --_radius-round: var(--agent-radius-round, var(--_radius-round-auto, 999px));
    --_space-1: var(--agent-space-1, 4px);
    --_space-2: var(--agent-space-2, 8px);
    --_space-3: var(--agent-space-3, 12px);
    --_space-4: var(--agent-space-4, 16px);
    --_space-5: var(--agent-space-5, 24px);
    --_space-6: var(--agent-space-6, 32px);
    --_control-size: var(--agent-control-size, 32px);
    --_width: var(--agent-content-width, 704px);
    --_shadow: var(--agent-shadow, 0 4px 16px rgb(0 0 0 / 8%));
  }
`;
