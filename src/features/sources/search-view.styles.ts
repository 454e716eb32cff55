import { css } from 'lit';

export const styles = css`
  .hits {
    display: grid;
    margin: 0;
    padding: 0;
    list-style: none;
    gap: var(--_space-3);
    font: var(--_ui);
    white-space: normal;
  }
  .value-body:has(.hits) {
    max-block-size: 360px;
  }
  .hit > a {
    font-weight: 500;
  }
  .hit > small {
    display: block;
    font: var(--_caption);
  }
`;
