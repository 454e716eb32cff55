import { css } from '../../toolkit/ui.js';

export const styles = css`
  /* Room is reserved from the start, so that little moves when the picture comes. */
  .markdown .has-diagram {
    position: relative;
    margin: 0;
  }
  .has-diagram:is(:not(.drawn), .fitted) {
    min-block-size: 300px;
  }
  .diagram,
  .drawn:not(.fitted) > pre {
    display: none;
  }
  .drawn > .diagram {
    display: flex;
    max-block-size: max(300px, 80vh);
    padding: var(--_space-3);
    border-radius: 0 0 var(--_radius-l) var(--_radius-l);
    background: var(--_bg);
    overflow: auto;
    scrollbar-width: thin;
  }
  .diagram img {
    flex: none;
    block-size: auto;
    margin: auto;
    object-fit: contain;
  }
  /* Labels of 14 px shrink to 12 px, and then the picture scrolls. */
  .diagram img:not(.zoomed) {
    max-inline-size: max(100%, var(--_natural) * 12 / 14);
  }
  /* The picture covers its source, in just the room that was reserved. */
  .fitted > pre {
    visibility: hidden;
  }
  .fitted > .diagram {
    position: absolute;
    inset: calc(var(--_target) + 4px) 0 0;
    max-block-size: none;
  }
  .fitted img:not(.zoomed) {
    max-block-size: 100%;
  }
`;
