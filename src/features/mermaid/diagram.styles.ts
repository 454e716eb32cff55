import { css } from '../../toolkit/ui.js';

export const styles = css`
  /* The picture covers its source, in room that is reserved from the start, so nothing moves when it comes. */
  .markdown .has-diagram {
    position: relative;
    min-block-size: 300px;
    margin: 0;
  }
  .diagram {
    display: none;
  }
  .drawn > pre {
    visibility: hidden;
  }
  .drawn > .diagram {
    position: absolute;
    inset: calc(var(--_target) + 4px) 0 0;
    display: flex;
    padding: var(--_space-3);
    border-radius: 0 0 var(--_radius-l) var(--_radius-l);
    overflow: auto;
    scrollbar-width: thin;
  }
  .diagram img {
    flex: none;
    block-size: auto;
    margin: auto;
    object-fit: contain;
  }
  .diagram img:not(.zoomed) {
    max-inline-size: 100%;
    max-block-size: 100%;
  }
`;
