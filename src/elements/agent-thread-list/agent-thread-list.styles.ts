import { css } from 'lit';

export const styles = css`
  :host {
    --_host-font: var(--_ui);
    background: var(--_surface);
  }
  nav {
    display: flex;
    flex-direction: column;
    block-size: 100%;
    max-block-size: inherit;
    padding: var(--_space-2);
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1);
  }
  .head > * {
    flex: auto;
  }
  input {
    inline-size: 100%;
    min-block-size: var(--_target);
    margin-block: var(--_space-2);
    padding-inline: var(--_space-2);
    border: var(--_hairline);
    border-radius: var(--_radius-m);
    font: inherit;
    color: inherit;
    background: var(--_bg);
  }
  ::placeholder {
    color: var(--_text-muted);
  }
  nav :focus-visible {
    outline-offset: -2px;
  }
  .rows {
    flex: 1;
    /* A scrollbar that lies over the content would take the clicks on a row's last button. */
    margin-inline-end: calc(-1 * var(--_space-2));
    padding-inline-end: var(--_space-2);
    overflow: auto;
    scrollbar-width: thin;
  }
  .state {
    position: relative;
  }
  .state .empty {
    padding: var(--_space-2);
  }
  :not(.blank) + .state .empty {
    padding-block-end: 0;
    border-block-start: var(--_hairline);
    font: var(--_caption);
  }
  progress {
    position: absolute;
    inset-block-start: 0;
  }
  .blank {
    flex: none;
  }
  .blank + .state {
    margin-block-end: auto;
  }
  ul {
    margin: 0;
    padding: 0;
  }
  .row {
    margin-block-end: 2px;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    border-radius: var(--_radius-m);
  }
  .row:hover {
    background: color-mix(in srgb, var(--_fill) 50%, transparent);
  }
  .row:has([aria-current='true']) {
    background: var(--_fill);
    box-shadow: inset 0 0 0 1px var(--_border);
  }
  @media (forced-colors: active) {
    .row:has([aria-current='true']) {
      border: 1px solid Highlight;
    }
  }
  .open {
    display: grid;
    flex: 1;
    min-inline-size: 0;
    padding: 6px var(--_space-2);
    border-radius: inherit;
  }
  [aria-current='true'] bdi {
    font-weight: 600;
  }
  h2,
  small,
  [part='snippet'],
  [part='problem'] {
    margin: 0;
    font: var(--_caption);
  }
  h2 {
    padding: var(--_space-3) var(--_space-2) var(--_space-1);
    font-weight: 600;
  }
  [part='snippet'] {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  mark {
    font-weight: 600;
    color: var(--_text);
    background: color-mix(in srgb, var(--_warning) 25%, var(--_warning-soft));
  }
  [part='problem'] {
    display: flex;
    flex: 100%;
    gap: var(--_space-1);
    align-items: center;
    padding-inline-start: var(--_space-2);
  }
  [part='problem'] span {
    flex: 1;
  }
  .menu,
  [part='notice'] {
    padding: var(--_space-1);
    border: var(--_hairline);
    border-radius: var(--_radius-m);
    background: var(--_raised);
  }
  .menu {
    display: grid;
    flex: 100%;
  }
  .menu .button {
    justify-content: start;
    font-weight: 400;
  }
  .deleteThread,
  [part='problem'] :not(button),
  [role='alert'] span {
    color: var(--_danger);
  }
  [part='notice'] {
    display: flex;
    align-items: center;
    margin: var(--_space-2) 0 0;
  }
  [part='notice'] span {
    flex: 1;
    padding-inline-start: var(--_space-1);
  }
  [role='alert'] span {
    max-block-size: 8lh;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  /* A smaller field makes phones zoom. */
  @media (pointer: coarse) {
    input {
      font-size: var(--_size);
    }
  }
`;
