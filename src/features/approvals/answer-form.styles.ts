import { css } from 'lit';

export const styles = css`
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
