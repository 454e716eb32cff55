import { css } from 'lit';

export const tableStyles = css`
  .table-block {
    position: relative;
    font: var(--_ui);
  }
  .table-scroller {
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    overflow: auto hidden;
    scrollbar-width: thin;
  }
  .markdown table {
    min-inline-size: 100%;
    border-spacing: 0;
    font: inherit;
    overflow-wrap: break-word;
  }
  .markdown th,
  .markdown td {
    min-inline-size: 72px;
    padding: var(--_space-2) var(--_space-3);
    vertical-align: top;
  }
  .markdown td.wordy {
    min-inline-size: 160px;
  }
  .markdown th {
    font-weight: 500;
    background: var(--_surface);
  }
  .markdown th:not([align]) {
    text-align: start;
  }
  .markdown td {
    border-block-start: var(--_hairline);
  }
  .html {
    overflow: auto hidden;
  }

  /* Every row has the same columns, so a new one changes no other. */
  .markdown .long {
    display: block;
    inline-size: min-content;
  }
  .long > * {
    display: block;
  }
  .long tr {
    display: grid;
    grid-template-columns: var(--_columns);
  }
  .markdown .long tr > * {
    min-inline-size: 0;
    overflow-wrap: anywhere;
  }

  .table-tools {
    display: flex;
    justify-content: end;
  }
  .table-tools .icon-button {
    inline-size: auto;
    padding-inline: var(--_space-2);
    font: var(--_caption);
  }
  .table-tools .icon-button::after {
    content: attr(data-caption);
  }
  @media (hover: hover) {
    .table-tools {
      position: absolute;
      inset-block-start: 0;
      inset-inline-end: var(--_space-2);
      translate: 0 -70%;
      border: var(--_hairline);
      border-radius: var(--_radius-m);
      background: var(--_raised);
      opacity: 0;
      pointer-events: none;
    }
    .table-tools .icon-button {
      min-block-size: 26px;
    }
    .table-block:hover > .table-tools,
    .table-block:focus-within > .table-tools {
      opacity: 1;
      pointer-events: auto;
    }
  }
`;
