import { css } from 'lit';

export const styles = css`
  /* With no box of its own, the host gives the page's rules nothing to hold on to. */
  :host {
    display: contents !important;
    container-type: normal !important;
  }
  :host([hidden]) {
    display: none !important;
  }
  .layer {
    all: initial;
    --_offset: var(--agent-launcher-offset, 20px);
    position: fixed;
    inset: var(--_offset);
    display: flex;
    flex-direction: column-reverse;
    gap: var(--_space-3);
    align-items: end;
    font: var(--_size) / var(--_line-height) var(--_font);
    color: var(--_text);
    color-scheme: inherit;
    pointer-events: none;
  }
  :host([position*='top' i]) .layer {
    flex-direction: column;
  }
  :host([position*='start' i]) .layer,
  :host([position*='left' i]) .layer:dir(ltr),
  :host([position*='right' i]) .layer:dir(rtl) {
    align-items: start;
  }
  .launch,
  .layer > .load-failure {
    position: relative;
    margin: 0;
    padding: 0;
    border: 1px solid var(--_border);
    box-shadow: var(--_shadow);
    pointer-events: auto;
  }
  /* These rules stand alone, because the base styles come with the dialog. */
  .launch {
    display: grid;
    flex: none;
    place-items: center;
    inline-size: 56px;
    block-size: 56px;
    border-radius: var(--_radius-round);
    color: var(--_on-primary);
    background: var(--_primary);
    cursor: pointer;
  }
  .launch:focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  @media (prefers-reduced-motion: no-preference) {
    .launch .icon-spinner {
      animation: spin 1s linear infinite;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  .launch .icon {
    inline-size: 24px;
    block-size: 24px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .layer > .load-failure {
    padding: var(--_space-3);
    border-radius: var(--_radius-l);
    background: var(--_bg);
  }
  #news {
    position: absolute;
    clip-path: inset(50%);
  }
  @media print {
    .layer {
      display: none;
    }
  }
`;
