import { css } from 'lit';

export const styles = css`
  .tasks > li + li {
    padding-block-start: var(--_space-2);
  }
  progress:last-child {
    inline-size: calc(100% - 2 * var(--_radius-l));
    margin-inline: auto;
  }
  progress[data-status='completed'] {
    opacity: 0;
  }
  progress:is([data-status='failed'], [data-status='canceled']) {
    --_progress: var(--_border-strong);
  }
  progress + .body {
    gap: var(--_space-1);
    padding-block: var(--_space-2);
    border: 0;
  }
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  ol ol {
    padding-inline-start: var(--_space-5);
  }
  .step {
    display: flex;
    gap: var(--_space-2);
    padding-block: var(--_space-1);
  }
  .step > .status {
    padding-block: 2px;
  }
  .step[data-status='pending'] > .status {
    color: var(--_border-strong);
  }
  .step:is([data-status='running'], [data-status='paused'], [data-status='waiting_confirmation']) {
    font-weight: 500;
  }
  .step:is([data-status='completed'], [data-status='canceled']) {
    color: var(--_text-muted);
  }
  .step > div {
    min-inline-size: 0;
  }
  .calls {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1);
    padding-block-start: var(--_space-1);
  }
  .calls > button {
    display: flex;
    gap: var(--_space-1);
    align-items: center;
    max-inline-size: 100%;
    min-block-size: var(--_small-target);
    padding-inline: 6px var(--_space-2);
    border-radius: var(--_radius-m);
    background: var(--_surface);
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .calls > button:hover {
    background: var(--_fill);
  }
  .calls .icon {
    scale: 0.75;
  }
  .foot {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .foot .button {
    margin-inline-end: calc(-1 * var(--_space-1));
    padding-inline: var(--_space-2);
    color: var(--_text-muted);
  }
  .reason {
    color: var(--_danger);
  }
  .times {
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
  }
  .body .times:not(:empty) {
    padding-block: var(--_space-1);
  }
`;
