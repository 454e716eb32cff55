import { css } from 'lit';

export const trayStyles = css`
  ul {
    display: flex;
    flex: 100%;
    flex-wrap: wrap;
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
  img {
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
  progress {
    position: absolute;
    inset: auto 0 -3px;
    inline-size: 100%;
    block-size: 10px;
    accent-color: var(--_accent);
  }
  .picker {
    display: flex;
    margin-block-end: 1px;
  }
  [part='notice'][role='alert'] {
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  [role='alert'] span {
    max-block-size: 10lh;
    padding-block: var(--_space-1);
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  li > .icon-alert {
    color: var(--_danger);
  }
`;
