import { css } from '../../toolkit/ui.js';

export const styles = css`
  .artifact {
    gap: var(--_space-3);
    min-block-size: 56px;
    padding-inline-start: 10px;
  }
  .artifact > .icon,
  .kind {
    color: var(--_text-muted);
  }
  .tile {
    display: flex;
    padding: 10px;
    border-radius: var(--_radius-m);
    background: var(--_fill);
  }
  .labels {
    display: grid;
    flex: 1;
    justify-items: start;
  }
  .labels > .title {
    max-inline-size: 100%;
  }
  .kind {
    font: var(--_caption);
  }
`;
