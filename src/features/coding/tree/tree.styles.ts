import { css } from '../../../toolkit/ui.js';

export const treeStyles = css`
  .tree {
    max-block-size: 320px;
    padding: var(--_space-1);
    overflow: auto;
    font: var(--_ui);
    color: var(--_text);
  }
  .tree > div {
    display: flex;
    gap: 6px;
    align-items: center;
    min-block-size: max(28px, var(--_small-target));
    padding-inline: calc(min(var(--_level), 8) * var(--_space-4) - var(--_space-2)) var(--_space-2);
    border-radius: var(--_radius-s);
    outline-offset: -2px;
    cursor: pointer;
  }
  .tree > div:hover {
    background: var(--_surface);
  }
  .tree > div[aria-selected='true'] {
    padding-block: 0;
    border: 0;
    font-weight: 500;
    background: var(--_fill);
  }
  .tree > [aria-expanded],
  .tree .icon {
    color: var(--_text-muted);
  }
  .tree .notes {
    display: flex;
    gap: var(--_space-2);
    margin-inline-start: auto;
    font: var(--_caption);
  }
  @media (forced-colors: active) {
    .tree > div[aria-selected='true'] {
      border: 1px solid Highlight;
    }
  }
`;
