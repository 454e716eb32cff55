import { css } from 'lit';

export const styles = css`
  .footnote-marker button {
    min-inline-size: 16px;
    margin-inline-start: 2px;
    padding-inline: 4px;
    border-radius: var(--_radius-round);
    font: var(--_caption);
    color: var(--_accent);
    text-align: center;
    background: var(--_accent-soft);
  }
  .math .remark {
    display: inline-flex;
    gap: var(--_space-1);
    margin-inline: var(--_space-1);
    vertical-align: middle;
  }
  /* In a highlight, currentColor is the parent's highlight, so nested text would fade twice. */
  @media (prefers-reduced-motion: no-preference) {
    .fading ::highlight(agent-fade-0) {
      color: color-mix(in srgb, var(--_text) 35%, transparent);
    }
    .fading ::highlight(agent-fade-1) {
      color: color-mix(in srgb, var(--_text) 60%, transparent);
    }
    .fading ::highlight(agent-fade-2) {
      color: color-mix(in srgb, var(--_text) 82%, transparent);
    }
  }
`;
