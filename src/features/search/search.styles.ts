import { css } from 'lit';

export const styles = css`
  /* The button floats over the thread. The bar takes room, or it would hide a match in the first message. */
  .search {
    --_height: calc(var(--_target) + 2px);
    position: sticky;
    z-index: 2;
    inset-block-start: var(--_space-2);
    display: flex;
    flex: none;
    align-items: center;
    align-self: end;
    block-size: var(--_height);
    margin: var(--_space-2) var(--_space-4) calc(-1 * var(--_height) - var(--_space-2));
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    white-space: nowrap;
    color: var(--_text-muted);
    background: var(--_raised);
    box-shadow: var(--_shadow);
  }
  .search.open {
    --_height: calc(var(--_target) + 10px);
    margin-block-end: var(--_space-1);
    inline-size: min(400px, 100% - 2 * var(--_space-4));
    padding-inline: var(--_space-2) var(--_space-1);
  }
  .search:not(.open) ~ * .lifted::before {
    block-size: calc(100% - var(--_target));
  }
  .search:has(input:focus) {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .search input {
    inline-size: 100%;
    min-inline-size: 0;
    padding: 0 var(--_space-1);
    border: 0;
    outline: 0;
    font: var(--_body);
    color: var(--_text);
    background: none;
  }
  .search > span {
    padding-inline: var(--_space-1);
  }
  .search small {
    position: absolute;
    inset: calc(100% + 4px) 0 auto;
    padding: var(--_space-2);
    border-radius: var(--_radius-m);
    white-space: normal;
    background: var(--_warning-soft);
  }
  ::highlight(agent-match) {
    color: #1b1b1f;
    background: #ffe58a;
  }
  ::highlight(agent-current-match) {
    color: #1b1b1f;
    background: #ffa53d;
  }
`;
