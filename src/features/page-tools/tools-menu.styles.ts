import { css } from 'lit';

export const styles = css`
  [part="tools"] {
    position: relative;
    margin-block-end: 1px;
    border-radius: var(--_radius-round);
  }
  .troubled::after {
    content: '';
    position: absolute;
    inset-block-start: 2px;
    inset-inline-end: 2px;
    border: 4px solid var(--_danger);
    border-radius: 50%;
  }
  #tools {
    inline-size: min(380px, 100vw - 2 * var(--_space-6));
    max-block-size: min(480px, 100% - 24px);
    padding: 0;
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    background: var(--_raised);
    box-shadow: var(--_shadow);
    cursor: auto;
  }
  /* Elsewhere it opens in the middle of the window. */
  @supports (position-area: top) {
    #tools {
      inset: auto;
      margin: var(--_space-4) 0;
      position-area: block-start span-inline-end;
      position-try: most-block-size flip-block;
    }
  }
`;
