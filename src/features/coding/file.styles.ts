import { css } from '../../toolkit/ui.js';
import { styles as diffStyles } from './diff/diff.styles.js';

const file = css`
  .file {
    border: var(--_hairline);
    border-radius: var(--_radius-m);
    color: var(--_text);
    background: var(--_bg);
    overflow: clip;
  }
  .file-head {
    direction: ltr;
    display: flex;
    gap: 0 var(--_space-2);
    align-items: center;
    min-block-size: var(--_target);
    padding-inline: var(--_space-3);
    font: var(--_caption);
    background: var(--_surface);
  }
  .file-head:has(.icon-button) {
    padding-inline-end: 0;
  }
  .file-head :focus-visible,
  .file-lines {
    outline-offset: -2px;
  }
  .paths,
  .path {
    display: flex;
    min-inline-size: 0;
    font: var(--_code);
  }
  .paths {
    gap: 0 1ch;
    padding-block: 6px;
  }
  .file-head > .paths + * {
    margin-inline-start: auto;
  }
  /* The folders give way first, so a long path is cut in the middle. */
  .path > span {
    flex: none;
    max-inline-size: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .path > .muted {
    flex: 0 1 auto;
  }
  .whole :is(.paths, .file-head) {
    flex-wrap: wrap;
  }
  .whole .path {
    display: block;
  }
  .whole .path > span {
    white-space: pre-wrap;
  }
  .action,
  .counts {
    flex: none;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .action {
    color: var(--_text-muted);
  }
  .action.deleted {
    color: var(--_danger);
  }
  .file-lines {
    max-block-size: 400px;
    overflow: auto;
  }
  .file .diff:not(.unnumbered) {
    --_gutter: 5ch;
  }
  .file .diff > div::before {
    white-space: nowrap;
  }
  .file mark:not(.words) {
    font: var(--_caption);
    color: var(--_danger);
    background: var(--_danger-soft);
  }
`;

export const fileStyles = [diffStyles, file];
