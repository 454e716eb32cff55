import { css } from 'lit';

export const styles = css`
  .field > .date {
    min-block-size: max(36px, var(--_target));
    padding: var(--_space-1) var(--_space-2);
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-m);
    font: var(--_body);
    color: inherit;
    background: var(--_raised);
  }
  .field > .legend {
    font-weight: 500;
  }
  .field > label.tick {
    font-weight: inherit;
  }
  .address {
    display: block;
    padding: var(--_space-2) var(--_space-3);
    border-radius: var(--_radius-m);
    background: var(--_surface);
    word-break: break-all;
  }
  .buttons > a.button {
    text-decoration: none;
  }
`;
