import { css } from 'lit';

export const styles = css`
  /* With no box of its own, the host gives the page's rules nothing to hold on to. */
  :host {
    display: contents !important;
    container-type: normal !important;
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
    font: var(--_body);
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
  dialog {
    position: relative;
    border: var(--_hairline);
    box-shadow: var(--_shadow);
    pointer-events: auto;
  }
  .launch {
    display: grid;
    flex: none;
    place-items: center;
    inline-size: 56px;
    block-size: 56px;
    border-radius: var(--_radius-round);
  }
  .launch .icon {
    scale: 1.5;
  }
  .unread {
    position: absolute;
    inset-block-start: -2px;
    inset-inline-end: -2px;
    border: 6px solid var(--_danger);
    border-radius: 50%;
    margin: 2px;
    outline: 2px solid var(--_bg);
  }
  dialog {
    flex-direction: column;
    inline-size: var(--agent-launcher-width, 400px);
    max-inline-size: 100%;
    block-size: var(--agent-launcher-height, 640px);
    min-block-size: 0;
    margin: 0;
    padding: 0;
    overflow: clip;
    border-radius: var(--_radius-xl);
    color: inherit;
    background: var(--_bg);
    animation: enter 200ms var(--_ease);
  }
  [open] {
    display: flex;
  }
  dialog:modal {
    position: fixed;
    inline-size: 100%;
    block-size: 100%;
    max-block-size: none;
    border: 0;
    border-radius: 0;
  }
  header {
    display: flex;
    align-items: center;
    padding: var(--_space-2);
    border-block-end: var(--_hairline);
  }
  #heading {
    flex: 1;
    margin: 0 var(--_space-2);
    font: inherit;
    font-weight: 600;
    letter-spacing: normal;
    text-align: start;
    text-wrap: nowrap;
  }
  .chat {
    position: relative;
    flex: 1;
    container-type: size;
  }
  /* There is one conversation, so nothing opens the list of them. */
  .bar {
    display: none;
  }
  @media print {
    .layer {
      display: none;
    }
  }
`;
