import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
    block-size: 100%;
    min-block-size: 0;
    overflow: clip;
    background: var(--_bg);
    container-type: size !important;
    contain: layout !important;
    /* The size where the page gives none. */
    contain-intrinsic-size: 736px min(720px, 100dvh - 16px) !important;
  }
  /* Percentages and container units are zero against that size. A positioned box gets it, whatever the host's display. */
  .workspace {
    position: absolute;
    inset: 0;
    display: flex;
    padding: inherit;
    /* Nothing in it rises above the drawer. */
    isolation: isolate;
  }
  .over {
    outline: 2px dashed var(--_accent);
    outline-offset: -6px;
  }
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-inline-size: 0;
    container-type: inline-size;
  }
  .stream {
    flex: 1 1 0;
  }
  .dock {
    position: relative;
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, var(--_width));
    justify-content: center;
    align-content: start;
    padding: var(--_space-2) var(--_side, var(--_space-4)) var(--_space-4);
    /* The same gutters as the thread's scrollbar, so that both share their edges. */
    overflow: hidden;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  /* As high as the panel's head, so that their rules meet. */
  .main > .bar {
    flex: none;
    align-items: center;
    min-block-size: 48px;
    border-block-end: var(--_hairline);
  }
  :is(.blank, .unknown) > .bar {
    border-color: transparent;
  }
  .blank {
    overflow: auto;
  }
  .blank .stream {
    flex-grow: 4;
    min-block-size: var(--_space-4);
    visibility: hidden;
  }
  .blank .dock {
    flex: 5 0 0;
    min-block-size: min-content;
  }
  /* Unseen, but it can still take focus and keys. */
  .unknown .dock {
    opacity: 0;
  }
  .unknown .dock:focus-within {
    opacity: 1;
    animation: enter 0s 400ms backwards;
  }
  /* Only a slow store shows it. */
  .unknown > .icon-spinner {
    position: absolute;
    inset: 0;
    margin: auto;
    color: var(--_text-muted);
    animation:
      spin 1s linear infinite,
      enter 260ms 400ms backwards;
  }
  @media (prefers-reduced-motion: reduce) {
    .unknown > .icon-spinner {
      animation: enter 0s 400ms backwards !important;
    }
  }
  [name='empty'] {
    display: block;
    margin: 0 var(--_space-4) var(--_space-4);
    text-align: center;
  }
  h2 {
    margin: 0;
    font: 600 calc(var(--_size) * 1.5) / 1.333 var(--_font);
    letter-spacing: -0.01em;
    text-align: center;
    text-wrap: balance;
  }
  /* Lines of inline boxes can be balanced, so that no suggestion is left alone on the last. */
  .suggestions {
    display: block;
    margin-block-start: var(--_space-3);
    text-align: center;
    text-wrap: balance;
  }
  .suggestions .button,
  .suggestions::slotted(*) {
    margin: var(--_space-1);
    vertical-align: top;
  }
  .suggestions .button {
    padding: 6px 14px;
    border-radius: var(--_radius-xl);
    font-weight: 400;
    text-align: center;
    overflow-wrap: anywhere;
  }

  .bar {
    display: flex;
    justify-content: space-between;
    padding: var(--_space-1) var(--_space-2);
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
  .sidebar.covering {
    inline-size: auto;
    border: 0;
    position: absolute;
    inset: 0;
  }
  @keyframes enter {
    from {
      opacity: 0;
    }
  }
  @container (width < 480px) {
    .stream,
    .dock {
      --_side: var(--_space-3);
      --_bubble-width: 90%;
    }
  }
`;
