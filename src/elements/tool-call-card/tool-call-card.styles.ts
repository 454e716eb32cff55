import { css } from 'lit';

export const styles = css`
  /* A step recedes behind the answer until it has a body to show. */
  .card:not(:has(> .body:not([hidden]))) {
    border-color: transparent;
    color: var(--_text-muted);
  }
  .card > .head {
    min-block-size: var(--_target);
  }
  .asking .title {
    white-space: normal;
  }
  .summary:has(+ .step) {
    flex: 0 1 auto;
    max-inline-size: 40%;
    color: var(--_text);
  }
  .step {
    display: block;
  }
  /* A subagent's conversation hangs below the card, which is then only its head. */
  .card > .head:last-child {
    border-radius: calc(var(--_radius-l) - 1px);
  }
  .standalone,
  .standalone > .body {
    padding: 0;
    border: 0;
    background: none;
  }
  .standalone > .head {
    display: none;
  }
  .advice {
    margin: 0;
    padding: 0 var(--_space-3) var(--_space-2);
    font: var(--_caption);
    color: var(--_text-muted);
  }
  /* It lies on the head's edge, so the card keeps its height. */
  .card > progress {
    inline-size: calc(100% - 2 * var(--_space-3));
    margin: -2px auto 0;
  }
  progress:indeterminate {
    --_progress: transparent;
    background: repeating-linear-gradient(90deg, var(--_accent) 0 4px, transparent 0 8px);
  }
  [data-cursor]::after {
    content: '';
    margin-inline-start: 2px;
    border-inline-start: 2px solid var(--_accent);
  }
`;
