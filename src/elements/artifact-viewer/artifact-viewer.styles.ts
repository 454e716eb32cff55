import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    grid-template-rows: minmax(0, 1fr);
    min-block-size: 0;
    background: var(--_bg);
  }
  .top {
    position: relative;
    z-index: 2;
    container-type: inline-size;
  }
  [part='head'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--_space-1);
    align-items: center;
    min-block-size: 48px;
    padding: 6px var(--_space-2);
    border-block-end: var(--_hairline);
    font: var(--_ui);
  }
  [part='head'] h2 {
    flex: 1 1 0;
    margin: 0;
    padding-inline-start: var(--_space-2);
    font: inherit;
    font-weight: 600;
  }
  [part='head'] h2:focus-visible {
    outline: 0;
  }
  .group {
    display: flex;
    flex: none;
    align-items: center;
  }
  .versions {
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
  }
  .switch {
    gap: 2px;
  }
  .switch .button {
    color: var(--_text-muted);
  }
  .switch [aria-pressed='true'] {
    color: var(--_text);
    background: var(--_fill);
  }
  .navigation {
    flex-wrap: wrap;
    justify-content: space-between;
    column-gap: var(--_space-2);
  }
  .more {
    display: none;
  }
  [part='tabs'] {
    position: relative;
    display: flex;
    flex: none;
    padding-inline: var(--_space-1);
    border-block-end: var(--_hairline);
    overflow-x: auto;
    font: var(--_ui);
    color: var(--_text-muted);
    scrollbar-width: thin;
  }
  [role='tab'] {
    flex: none;
    max-inline-size: 260px;
    block-size: max(47px, var(--_target));
    padding-inline: var(--_space-3);
    outline-offset: -2px;
  }
  [aria-selected='true'] {
    padding-block-start: 2px;
    border-block-end: 2px solid;
    color: var(--_text);
  }
  @container (width < 720px) {
    .navigation:has(.versions) {
      order: 1;
      inline-size: 100%;
    }
  }
  /* The tab names the artifact, so the title gives its room to the controls. */
  @container (width >= 560px) {
    [part='tabs'] + .top h2:has(+ .navigation) {
      position: absolute;
      inline-size: 1px;
      clip-path: inset(50%);
    }
    [part='tabs'] + .top .navigation {
      flex: 1 1 0;
      order: 0;
    }
  }
  @container (width < 480px) {
    .more {
      display: inline-flex;
    }
    [aria-expanded='false'] + .actions {
      display: none;
    }
    .actions {
      position: absolute;
      inset-block-start: calc(var(--_target) + 12px);
      inset-inline-end: var(--_space-2);
      display: grid;
      padding: var(--_space-1);
      border: var(--_hairline);
      border-radius: var(--_radius-l);
      background: var(--_raised);
      box-shadow: var(--_shadow);
    }
    .actions .icon-button {
      gap: var(--_space-2);
      justify-content: start;
      inline-size: auto;
      padding-inline: var(--_space-2) var(--_space-5);
      color: var(--_text);
    }
    .actions .icon-button::after {
      content: attr(aria-label);
    }
    .navigation {
      order: 1;
      inline-size: 100%;
    }
    .switch .button {
      padding-inline: 6px;
    }
  }
  @media (forced-colors: active) {
    .switch [aria-pressed='true'] {
      border-block-end-width: 3px;
      border-color: Highlight;
    }
  }
`;
