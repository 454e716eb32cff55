import { css } from 'lit';

/** Reads each public token once, into a private copy. Assigning a public one here would hide the page's value. */
export const tokens = css`
  :host {
    --_bg: var(--agent-color-bg, light-dark(#ffffff, #18181b));
    --_surface: var(--agent-color-surface, light-dark(#f7f7f8, #202024));
    --_raised: var(--agent-color-raised, light-dark(#ffffff, #27272b));
    --_fill: var(--agent-color-fill, light-dark(#eeeef0, #303036));
    --_border: var(--agent-color-border, light-dark(#e2e2e6, #36363c));
    --_border-strong: var(--agent-color-border-strong, light-dark(#85858f, #7e7e89));
    --_text: var(--agent-color-text, light-dark(#1b1b1f, #ededf0));
    --_text-muted: var(--agent-color-text-muted, light-dark(#5d5d67, #a9a9b3));
    --_accent: var(--agent-color-accent, light-dark(#1f5bd0, #8ab4ff));
    --_success: var(--agent-color-success, light-dark(#17703a, #62cf8b));
    --_warning: var(--agent-color-warning, light-dark(#865400, #f0bb55));
    --_danger: var(--agent-color-danger, light-dark(#b9251c, #ff948a));
    --_keyword: var(--agent-color-keyword, light-dark(#7a35c2, #cba6ff));
    --_primary: var(--agent-color-primary, light-dark(#1b1b1f, #ededf0));
    --_on-primary: var(--agent-color-on-primary, light-dark(#ffffff, #18181b));
    --_accent-soft: var(--agent-color-accent-soft, light-dark(#ebf2ff, #1c2842));
    --_success-soft: var(--agent-color-success-soft, light-dark(#e8f6ed, #172e20));
    --_warning-soft: var(--agent-color-warning-soft, light-dark(#fff6e0, #332813));
    --_danger-soft: var(--agent-color-danger-soft, light-dark(#fdeeec, #3a1e1d));

    --_font: var(--agent-font-family, system-ui, sans-serif);
    --_mono: var(--agent-font-family-mono, ui-monospace, Menlo, Consolas, monospace);
    --_size: var(--agent-font-size, max(1rem, 16px));
    --_body: var(--_size) / 1.625 var(--_font);
    --_ui: calc(var(--_size) * 0.875) / calc(20 / 14) var(--_font);
    --_code: calc(var(--_size) * 0.8125) / calc(20 / 13) var(--_mono);
    --_caption: calc(var(--_size) * 0.75) / calc(16 / 12) var(--_font);

    --_space-1: var(--agent-space-1, 4px);
    --_space-2: var(--agent-space-2, 8px);
    --_space-3: var(--agent-space-3, 12px);
    --_space-4: var(--agent-space-4, 16px);
    --_space-5: var(--agent-space-5, 24px);
    --_space-6: var(--agent-space-6, 32px);
    --_radius-s: var(--agent-radius-s, 6px);
    --_radius-m: var(--agent-radius-m, 8px);
    --_radius-l: var(--agent-radius-l, 12px);
    --_radius-xl: var(--agent-radius-xl, 20px);
    --_width: var(--agent-content-width, 704px);
    --_shadow: var(--agent-shadow, 0 4px 16px rgb(0 0 0 / 8%));
    --_hairline: 1px solid var(--_border);
    --_target: 32px;
    --_ease: cubic-bezier(0.2, 0, 0, 1);
  }

  @media (pointer: coarse) {
    :host {
      --_target: 44px;
    }
  }
`;
