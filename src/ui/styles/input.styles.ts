import { css, type CSSResultGroup } from 'lit';
import { longTextStyles } from './long-text.styles.js';

const rows = css`
  dl {
    display: grid;
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
    gap: var(--_space-2) var(--_space-4);
    margin: 0;
  }
  dt {
    color: var(--_text-muted);
  }
  dd {
    margin: 0;
  }
  dd > :first-child {
    white-space: pre-wrap;
  }
  /* A value stays beside its label, whichever way it reads. */
  dd:dir(rtl) > [dir='auto'] {
    text-align: right;
  }
  dd:dir(rtl) > .code {
    inline-size: fit-content;
  }
  .code,
  code {
    font: var(--_code);
  }
  /* A short value stays beside its label, and a long one takes the next line. */
  @container (width < 440px) {
    dl {
      display: flex;
      flex-wrap: wrap;
      gap: var(--_space-1) 0;
    }
    dt {
      min-inline-size: 30%;
      padding-inline-end: var(--_space-2);
    }
    dd {
      flex: auto;
      min-inline-size: 70%;
    }
  }
`;

/** For `inputRows` and the blocks of values, inside a card. */
export const inputStyles: CSSResultGroup = [longTextStyles, rows];
