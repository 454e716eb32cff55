import { css } from '../../../toolkit/ui.js';

export const terminalStyles = css`
  .terminal {
    border-radius: var(--_radius-m);
    background: var(--_surface);
  }
  .terminal-head {
    direction: ltr;
    display: flex;
    align-items: start;
    min-block-size: var(--_target);
  }
  .commands {
    flex: 1;
    align-self: center;
    min-inline-size: 0;
    padding: 6px var(--_space-3);
  }
  .command {
    display: grid;
    grid-template-columns: 2ch minmax(0, 1fr);
    font: var(--_code);
    white-space: pre-wrap;
  }
  .command::before {
    content: '$' / '';
    color: var(--_text-muted);
  }
  .terminal .empty {
    padding: 0 var(--_space-3) var(--_space-2);
  }
  .output {
    display: flex;
    flex-direction: column-reverse;
    max-block-size: calc(12lh + var(--_space-2) + 1px);
    border-block-start: var(--_hairline);
    border-end-start-radius: inherit;
    border-end-end-radius: inherit;
    overflow: auto;
    font: var(--_code);
    white-space: pre-wrap;
  }
  .output > div {
    flex: none;
    padding: var(--_space-2) var(--_space-3);
  }
  .output button {
    min-block-size: var(--_target);
    font: var(--_caption);
    color: var(--_accent);
  }

  /* Black and white are both the colour of text, and a background is a tint, so that every pair can be read. */
  .output span {
    --_ink: var(--_text);
    --_paper: var(--_text);
    color: var(--_ink);
  }
  .output a span:not([data-ink]) {
    --_ink: var(--_accent);
  }
  .output .dim:not([data-ink]),
  .output [data-ink='grey'] {
    --_ink: var(--_text-muted);
  }
  .output [data-ink='1'] {
    --_ink: var(--_danger);
  }
  .output [data-paper='1'] {
    --_paper: var(--_danger);
  }
  .output [data-ink='2'] {
    --_ink: var(--_success);
  }
  .output [data-paper='2'] {
    --_paper: var(--_success);
  }
  .output [data-ink='3'] {
    --_ink: var(--_warning);
  }
  .output [data-paper='3'] {
    --_paper: var(--_warning);
  }
  .output [data-ink='4'] {
    --_ink: var(--_accent);
  }
  .output [data-paper='4'] {
    --_paper: var(--_accent);
  }
  .output [data-ink='5'] {
    --_ink: var(--_keyword);
  }
  .output [data-paper='5'] {
    --_paper: var(--_keyword);
  }
  .output [data-ink='6'] {
    --_ink: color-mix(in oklab, var(--_accent), var(--_success));
  }
  .output [data-paper='6'] {
    --_paper: color-mix(in oklab, var(--_accent), var(--_success));
  }
  .output .bright {
    color: color-mix(in srgb, var(--_ink) 75%, var(--_text));
  }
  .output [data-paper] {
    background: color-mix(in srgb, var(--_paper) 10%, var(--_surface));
  }
  .output .inverse {
    color: var(--_surface);
    background: var(--_ink);
  }
  .output .bold {
    font-weight: 600;
  }
  .output .italic {
    font-style: italic;
  }
  .output .strike {
    text-decoration: line-through;
  }
  .output .underline {
    text-decoration: underline;
  }
`;
