import { css } from 'lit';

export const styles = css`
  :host {
    overflow: auto;
  }
  li {
    padding: var(--_space-2) var(--_space-3);
  }
`;
