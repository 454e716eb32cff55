import { css } from '../../../toolkit/ui.js';

export const styles = css`
  .diff {
    --_gutter: 6ch;
    outline: 0;
    font: var(--_code);
    tab-size: 2;
  }
  .diff > div {
    min-block-size: 1lh;
    position: relative;
    display: grid;
    grid-template-columns: var(--_gutter) 3ch minmax(0, 1fr);
    padding-inline-end: var(--_space-4);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .diff.unnumbered {
    --_gutter: 0;
  }
  .diff .note {
    margin: 0;
    font: inherit;
    color: var(--_text-muted);
    background: var(--_surface);
  }
  .diff > div::before {
    content: attr(data-line) / '';
    color: var(--_text-muted);
    text-align: end;
  }
  .diff i {
    font-style: normal;
    text-align: center;
    color: var(--_tone);
    -webkit-user-select: none;
    user-select: none;
  }
  .diff :is(ins, del) {
    text-decoration: none;
  }
  .diff .added {
    --_tone: var(--_success);
    background: var(--_success-soft);
  }
  .diff .removed {
    --_tone: var(--_danger);
    background: var(--_danger-soft);
  }
  .diff mark.words {
    padding: 0;
    border-radius: 2px;
    font: inherit;
    color: inherit;
    background: color-mix(in srgb, var(--_tone) 24%, transparent);
  }
  .diff button {
    display: block;
    inline-size: 100%;
    min-block-size: var(--_target);
    outline-offset: -2px;
    font: var(--_caption);
    color: var(--_text-muted);
    text-align: center;
    background: var(--_surface);
  }
  .diff button:hover {
    color: var(--_text);
    background: var(--_fill);
  }
`;
