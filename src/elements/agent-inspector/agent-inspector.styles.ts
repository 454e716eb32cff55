import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    grid-template-rows: minmax(0, 1fr);
    block-size: 480px;
    --_host-font: var(--_ui);
    background: var(--_bg);
  }
  dl,
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1);
    margin: 0;
    padding: var(--_space-2) var(--_space-3);
    border-block-end: var(--_hairline);
  }
  .toolbar {
    container-type: inline-size;
  }
  dl {
    column-gap: var(--_space-5);
  }
  dt {
    font: var(--_caption);
    color: var(--_text-muted);
  }
  dd,
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  input,
  select {
    min-inline-size: 0;
    min-block-size: var(--_target);
    padding-inline: var(--_space-2);
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-m);
    font: inherit;
    color: inherit;
    background: var(--_raised);
  }
  input {
    flex: 1 60px;
  }
  /* When the bar wraps, its buttons stay together. */
  @container (width < 440px) {
    input {
      flex-basis: 100%;
    }
    select {
      flex: 1 0;
    }
  }
  ::placeholder {
    color: var(--_text-muted);
  }
  /* Reversed, so that the end stays in view with no script. */
  .log {
    display: flex;
    flex-direction: column-reverse;
    overflow: auto;
    outline-offset: -2px;
  }
  .log,
  agent-stream,
  artifact-viewer {
    flex: 1 1 0;
    min-block-size: 0;
  }
  /* Nobody is there to take an answer. */
  ::part(buttons),
  ::part(decide-all) {
    display: none;
  }
  .log > div {
    flex: 1 0 auto;
  }
  .log .button {
    inline-size: 100%;
  }
  .row,
  pre {
    margin: 0;
    padding: 2px var(--_space-3);
    font: var(--_code);
  }
  .row {
    display: grid;
    grid-template-columns: 12ch minmax(0, min(20ch, 30%)) 1fr;
    gap: var(--_space-3);
    inline-size: 100%;
    outline-offset: -2px;
  }
  .row:is(:hover, [aria-expanded='true']) {
    background: var(--_fill);
  }
  [data-kind='request'] > .row {
    color: var(--_accent);
  }
  .pair {
    display: flex;
    flex-wrap: wrap;
  }
  pre {
    flex: 1 240px;
    padding-block: var(--_space-2);
    background: var(--_surface);
    white-space: pre-wrap;
  }
  .state {
    flex: none;
    max-block-size: 35%;
    overflow: auto;
    direction: ltr;
  }
  [role='alert'] {
    color: var(--_danger);
  }
`;
