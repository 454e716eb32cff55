import { css } from 'lit';

/** The rounded box of a file or a link, for the class `chip`. */
export const chipStyles = css`
  .artifact,
  .chip {
    display: inline-flex;
    gap: var(--_space-2);
    align-items: center;
    max-inline-size: 100%;
    min-block-size: 40px;
    padding-inline: var(--_space-3);
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    color: var(--_text);
    text-decoration: none;
    transition: background-color 120ms var(--_ease);
  }
  .file-name {
    display: flex;
    min-inline-size: 0;
    white-space: nowrap;
  }
  :is(.artifact, a.chip, button.chip):hover {
    background: var(--_surface);
  }
`;
