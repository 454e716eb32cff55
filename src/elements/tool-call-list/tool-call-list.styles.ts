import { css } from 'lit';

export const styles = css`
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li:not([aria-posinset='1']) {
    padding-block-start: var(--_space-2);
  }
`;
