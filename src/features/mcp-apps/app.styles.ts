import { css } from '../../toolkit/ui.js';

export const styles = css`
  .card > .app-body {
    border: 0;
  }
  /* The card is the app's only box, so the app reaches its edges. */
  .app {
    display: flex;
    flex-direction: column;
    margin: calc(-1 * var(--_space-3));
  }
  :not(:last-child) > .app:not([popover]) {
    margin-block-end: 0;
    border-block-end: var(--_hairline);
  }
  .app[popover] {
    inline-size: 100%;
    block-size: 100%;
    margin: 0;
    padding: 0;
    border: 0;
    color: inherit;
    background: var(--_bg);
  }
  .app-stage {
    position: relative;
  }
  .app-stage:not(:has(iframe)) {
    background: var(--_surface);
  }
  .app-body .app:not([popover]) :is(.app-stage, iframe) {
    border-start-start-radius: calc(var(--_radius-l) - 1px);
    border-start-end-radius: calc(var(--_radius-l) - 1px);
  }
  [popover] > .app-stage {
    flex: 1 1 0;
    min-block-size: 0;
  }
  .app-stage > iframe {
    position: absolute;
    inset: 0;
    inline-size: 100%;
    block-size: 100%;
    border: 0;
  }
  .app-probe {
    color: var(--_accent);
    background-color: var(--_bg);
    forced-color-adjust: none;
    transition:
      color 1ms,
      background-color 1ms !important;
  }
  .app-bar {
    display: flex;
    gap: var(--_space-1);
    align-items: center;
    padding-block: 2px;
    padding-inline: var(--_space-3) var(--_space-1);
    border-block-start: var(--_hairline);
    font: var(--_caption);
  }
  .app-bar > bdi {
    max-inline-size: 50%;
    flex: none;
    font-weight: 500;
  }
  .app-bar > .muted {
    flex: 1;
    padding-inline-start: var(--_space-1);
  }
  [popover] > .app-bar {
    order: -1;
    padding-block: var(--_space-1);
    border-block: 0;
    border-block-end: var(--_hairline);
    font: var(--_ui);
  }
  .app > .app-refused {
    padding: 0 var(--_space-3) var(--_space-2);
    font: var(--_caption);
  }
  [popover] > .app-refused {
    display: none;
  }
  /* A question stays in view under an app that is taller than the thread. */
  .app-questions {
    position: sticky;
    inset-block-end: 0;
    pointer-events: none;
  }
  [popover] > .app-questions {
    align-self: center;
    inline-size: min(100%, var(--_width));
  }
  .app-prompt {
    margin: var(--_space-2);
    box-shadow: var(--_shadow);
  }
  /* A long question shows from its start, and its buttons come only after all of it. */
  .app-prompt > .body {
    max-block-size: min(480px, 60dvh);
    overflow: auto;
  }
  .app-prompt:not([data-fresh]) {
    pointer-events: auto;
  }
  .app-prompt b {
    color: var(--_text);
  }
  .app-prompt a.button {
    text-decoration: none;
  }
  .app-notice {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2);
    align-items: center;
    justify-content: space-between;
  }
`;
