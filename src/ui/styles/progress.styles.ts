import { css } from 'lit';

/** A thin line across its box. `--_progress` is its colour. */
export const progressStyles = css`
  progress {
    display: block;
    inline-size: 100%;
    block-size: 2px;
    border: 0;
    appearance: none;
    background: var(--_border);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--_progress, var(--_accent));
    transition: inline-size 200ms var(--_ease);
  }
  progress::-moz-progress-bar {
    background: var(--_progress, var(--_accent));
  }
  @media (forced-colors: active) {
    progress {
      --_progress: Highlight !important;
      forced-color-adjust: none;
    }
  }
`;
