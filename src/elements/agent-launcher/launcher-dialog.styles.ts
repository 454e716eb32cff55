import { css } from 'lit';

export const styles = css`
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
    position: relative;
    flex-direction: column;
    inline-size: var(--agent-launcher-width, 400px);
    max-inline-size: 100%;
    block-size: var(--agent-launcher-height, 640px);
    min-block-size: 0;
    margin: 0;
    padding: 0;
    overflow: clip;
    border: var(--_hairline);
    border-radius: var(--_radius-xl);
    box-shadow: var(--_shadow);
    pointer-events: auto;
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
  header > slot {
    display: block;
    flex: 1;
    min-inline-size: 0;
    margin: 0 var(--_space-2);
  }
  #heading {
    margin: 0;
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
`;
