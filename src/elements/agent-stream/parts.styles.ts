import { css } from 'lit';

export const partStyles = css`
  .fold {
    font: var(--_ui);
    color: var(--_text-muted);
  }
  .fold > button {
    display: flex;
    gap: var(--_space-1);
    align-items: center;
    max-inline-size: 100%;
    min-block-size: max(28px, var(--_small-target));
    border-radius: var(--_radius-s);
  }
  .fold > button:hover,
  .fold > .value {
    color: var(--_text);
  }
  /* A closed call has no box, so it needs less room around it. */
  tool-call-card:not([data-waiting]) {
    margin-block: calc(-1 * var(--_space-1));
  }
  .speaker {
    margin-block: var(--_space-1) calc(-1 * var(--_space-2));
    font: var(--_caption);
    font-weight: 600;
    color: var(--_text-muted);
  }
  .reasoning {
    margin-block-start: var(--_space-1);
    padding-inline-start: var(--_space-3);
    border-inline-start: 2px solid var(--_border);
  }
  /* Overflowing at the top keeps the last line in view with no script. */
  .reasoning.growing {
    display: flex;
    flex-direction: column;
    justify-content: flex-end;
    max-block-size: 160px;
    overflow: clip;
  }
  .reasoning.growing > * {
    flex: none;
  }
  @media (prefers-reduced-motion: no-preference) and (forced-colors: none) {
    .shimmer {
      color: transparent;
      background: linear-gradient(90deg, var(--_text-muted) 40%, var(--_text), var(--_text-muted) 60%) 0 0 / 300% text;
      animation: shimmer 2s linear infinite;
    }
  }
  @keyframes shimmer {
    from {
      background-position: 100% 0;
    }
  }
`;
