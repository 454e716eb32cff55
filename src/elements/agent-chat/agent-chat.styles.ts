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
  .held {
    opacity: 0;
  }
  .main > .load-failure {
    padding-inline: var(--_space-4);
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
  .dock,
  .stream:not(:defined) {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, var(--_width));
    justify-content: center;
    align-content: start;
    padding: var(--_space-2) var(--_side, var(--_space-4)) var(--_space-4);
    /* The same gutters as the thread's scrollbar, so that both share their edges. */
    overflow: hidden;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .dock {
    flex: none;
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
  .unloaded h2 {
    flex: 1;
    font: inherit;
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
