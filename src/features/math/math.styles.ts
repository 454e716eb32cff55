import { css } from '../../toolkit/ui.js';

/** Temml's classes, for what MathML Core cannot say. */
export const styles = css`
  math {
    font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'DejaVu Math TeX Gyre', 'Noto Sans Math', math;
    font-size: 1.1em;
    overflow-wrap: normal;
    direction: ltr;
  }
  math[data-tml~='tml-display'] {
    inline-size: 100%;
  }
  math * {
    border-color: currentColor;
  }
  [data-tml~='tml-left'] {
    text-align: left;
    text-align: -webkit-left;
  }
  [data-tml~='tml-right'] {
    text-align: right;
    text-align: -webkit-right;
  }
  [data-tml~='tml-overline'] {
    border-block-start: 1px solid;
  }
  [data-tml~='tml-underline'] {
    border-block-end: 1px solid;
  }
  [data-tml~='tml-fbox'] {
    padding: 0.2em;
    border: 1px solid;
  }
  menclose[notation*='strike'] {
    background: linear-gradient(to top left, transparent 47%, currentColor 0 53%, transparent 0);
  }
`;
