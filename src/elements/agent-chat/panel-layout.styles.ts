import { css } from 'lit';

export const styles = css`
  /* As high as the panel's head, so that their rules meet. */
  .bar {
    display: flex;
    flex: none;
    justify-content: space-between;
    align-items: center;
    gap: var(--_space-2);
    min-block-size: 48px;
    padding: var(--_space-1) var(--_space-2);
    border-block-end: var(--_hairline);
    font: var(--_ui);
  }
  .bar slot {
    display: block;
    flex: 1;
    min-inline-size: 0;
  }
  .bar slot > bdi {
    display: block;
    font-weight: 600;
    text-align: center;
  }
  :is(.blank, .unknown) > .bar {
    border-color: transparent;
  }
  .navigation {
    position: absolute;
    inset-block: 0;
    display: flex;
  }
  .navigation:has(.scrim) {
    inset-inline: 0;
    z-index: 2;
    animation: enter 260ms var(--_ease);
  }
  .navigation > :first-child {
    flex: none;
    inline-size: 260px;
    border-inline-end: var(--_hairline);
  }
  .scrim {
    flex: 1;
    outline-offset: -2px;
    background: rgb(0 0 0 / 40%);
  }

  .divider {
    position: relative;
    z-index: 1;
    flex: none;
    border-inline-start: var(--_hairline);
    cursor: col-resize;
    touch-action: none;
  }
  .divider::after {
    content: '';
    position: absolute;
    inset-block: 0;
    inset-inline: -2px -8px;
  }
  .divider:hover {
    border-color: var(--_accent);
  }
  .divider:focus-visible {
    outline-offset: 0;
  }
  .panel {
    display: contents;
  }

  .sidebar {
    display: flex;
    flex-direction: column;
    inline-size: 320px;
    border-inline-start: var(--_hairline);
    background: var(--_bg);
  }
  .sidebar-head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--_space-2) var(--_space-3);
    font: var(--_ui);
    font-weight: 600;
  }
  .sidebar-body {
    flex: 1;
    padding: 0 var(--_space-3) var(--_space-3);
    overflow: auto;
  }
  /* Its rows have their own padding. */
  .sidebar-body > agent-sources {
    margin-inline: calc(-1 * var(--_space-3));
  }
  .sidebar.covering {
    inline-size: auto;
    border: 0;
    position: absolute;
    inset: 0;
  }
`;
