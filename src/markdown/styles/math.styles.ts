import { css } from 'lit';

/** The classes are Temml's, for what MathML Core cannot say. */
export const mathStyles = css`
  .math:not(:has(math)) {
    font: 0.875em var(--_mono);
    white-space: pre-wrap;
  }
  .math.display {
    display: block;
    margin-block: var(--_space-1);
    padding-block: var(--_space-1);
    overflow: auto hidden;
    scrollbar-width: thin;
  }
  /* A display formula has a line of its own already. */
  .math.display + br {
    display: none;
  }
  .math .remark {
    display: inline-flex;
    gap: var(--_space-1);
    margin-inline: var(--_space-1);
    vertical-align: middle;
  }
  math {
    font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Noto Sans Math', math;
    font-size: 1.1em;
    overflow-wrap: normal;
    direction: ltr;
  }
  math.tml-display {
    inline-size: 100%;
  }
  math * {
    border-color: currentColor;
  }
  .tml-left {
    text-align: left;
    justify-items: left;
  }
  .tml-right {
    text-align: right;
    justify-items: right;
  }
  .tml-overline {
    border-block-start: 1px solid;
  }
  .tml-underline {
    border-block-end: 1px solid;
  }
  .tml-fbox {
    padding: 0.2em;
    border: 1px solid;
  }
  menclose[notation*='strike'] {
    background: linear-gradient(to top left, transparent 47%, currentColor 0 53%, transparent 0);
  }
`;
