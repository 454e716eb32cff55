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
  .tok-comment {
    color: var(--_text-muted);
  }
  .tok-keyword {
    color: var(--_keyword);
  }
  .tok-name {
    color: var(--_accent);
  }
  .tok-string {
    color: var(--_success);
  }
  .tok-number {
    color: var(--_warning);
  }
  .tok-removed {
    color: var(--_danger);
  }

  .code-block.hosted {
    border: 0;
    color: inherit;
    background: none;
    direction: inherit;
  }
  .hosted > :not(.host-view),
  .diagram {
    display: none;
  }
  /* The picture lies over its source, in room that is kept from the start, so nothing moves when it comes. */
  .code-block.has-diagram {
    position: relative;
    min-block-size: 300px;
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
