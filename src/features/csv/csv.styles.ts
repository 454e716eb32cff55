import { css } from '../../toolkit/ui.js';

export const styles = css`
  .sheet {
    overflow: auto;
    outline-offset: -2px;
    font: var(--_ui);
  }
  .sheet table {
    inline-size: 100%;
    border-spacing: 0;
  }
  .sheet caption {
    padding: var(--_space-3) var(--_space-4);
    font-weight: 500;
    text-align: start;
    white-space: pre-wrap;
  }
  .sheet :is(th, td) {
    min-inline-size: 96px;
    max-inline-size: 480px;
    padding: var(--_space-2) var(--_space-4);
    border-block-end: var(--_hairline);
    vertical-align: top;
    white-space: pre-wrap;
    overflow-wrap: break-word;
  }
  .sheet th {
    position: sticky;
    inset-block-start: 0;
    padding: 0;
    font-weight: 500;
    white-space: nowrap;
    background: var(--_surface);
  }
  .sheet button {
    display: flex;
    gap: var(--_space-1);
    align-items: center;
    inline-size: 100%;
    min-block-size: calc(var(--_target) + 4px);
    padding-inline: var(--_space-4);
    outline-offset: -2px;
  }
  .sheet button:hover {
    background: var(--_fill);
  }
  .sheet [aria-sort='none'] button:not(:hover, :focus-visible) .icon {
    visibility: hidden;
  }
  .sheet .number {
    font-variant-numeric: tabular-nums;
    text-align: end;
    white-space: nowrap;
  }
  .sheet .number button {
    flex-direction: row-reverse;
  }
`;
