import { css } from 'lit';

export const codeStyles = css`
  .code-block {
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    color: var(--_text);
    background: var(--_surface);
    direction: ltr;
  }
  .code-head {
    display: flex;
    align-items: center;
    block-size: calc(var(--_target) + 4px);
    padding-inline: var(--_space-4) var(--_space-1);
    border-block-end: var(--_hairline);
    font: var(--_caption);
    color: var(--_text-muted);
    -webkit-user-select: none;
    user-select: none;
  }
  /* As generated content, the label stays out of copied text. */
  .code-head::before {
    content: attr(data-language);
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .code-head .remark {
    margin-inline: var(--_space-2);
  }
  .markdown pre {
    min-block-size: calc(1lh + 2 * var(--_space-3));
    margin: 0;
    padding: var(--_space-3) var(--_space-4);
    border-radius: 0 0 var(--_radius-l) var(--_radius-l);
    overflow: auto hidden;
    font: var(--_code);
    tab-size: 4;
    scrollbar-width: thin;
  }
  .markdown pre > code {
    display: block;
    padding: 0;
    font: inherit;
    background: none;
  }
  .lines {
    display: block;
    contain-intrinsic-block-size: auto 24lh;
  }
  .overflow > .lines,
  .overflow .ream > * {
    contain-intrinsic-block-size: auto 100lh;
  }
  .markdown .ream {
    contain-intrinsic-block-size: auto 768lh;
  }
  pre [data-vast] .lines {
    inline-size: max-content;
    min-inline-size: 100%;
  }
  /* Room for a view that is still loading, so that a diagram moves nothing when it comes. */
  .awaits-view {
    min-block-size: 300px;
  }
`;
