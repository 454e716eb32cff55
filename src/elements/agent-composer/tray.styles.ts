import { css } from 'lit';

export const trayStyles = css`
  form > ul {
    display: flex;
    flex: 100%;
    flex-wrap: wrap;
    order: -1;
    gap: var(--_space-2);
    max-block-size: 160px;
    margin: 0;
    padding: 0;
    overflow: auto;
  }
  li.chip {
    position: relative;
    max-inline-size: min(240px, 100%);
    padding-inline-end: var(--_space-1);
    overflow: hidden;
  }
  .chip img {
    flex: none;
    inline-size: 32px;
    block-size: 32px;
    margin-inline-start: -8px;
    border-radius: var(--_radius-m);
    object-fit: cover;
  }
  img:not([hidden]) + .icon-file {
    display: none;
  }
  .chip progress {
    position: absolute;
    inset: auto 0 -3px;
    inline-size: 100%;
    block-size: 10px;
    accent-color: var(--_accent);
  }
  li > .icon-alert {
    color: var(--_danger);
  }
`;
