import { css } from 'lit';

export const styles = css`
  [part='notice'] {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    margin: 0 var(--_space-4);
    padding: var(--_space-1) var(--_space-3);
    border-radius: var(--_radius-l) var(--_radius-l) 0 0;
    font: var(--_ui);
    font-variant-numeric: tabular-nums;
    color: var(--_warning);
    background: var(--_warning-soft);
  }
  [part='notice'] > button:first-of-type {
    margin-inline-start: auto;
  }
  [part='notice'][role='alert'] {
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  .unchecked,
  [part='notice'][role='alert'] span {
    max-block-size: 10lh;
    padding-block: var(--_space-1);
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  form {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2) 0;
    align-items: end;
    padding: var(--_space-2);
    border: var(--_hairline);
    border-radius: var(--_radius-xl);
    color: var(--_text);
    background: var(--_raised);
    cursor: text;
  }
  form.over,
  form:has(textarea:focus-visible) {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .picker,
  .send-buttons {
    display: flex;
    margin-block-end: 1px;
  }
  .send-buttons {
    gap: var(--_space-1);
    margin-inline-start: auto;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1);
    align-items: center;
    min-inline-size: 0;
    margin-block-end: 1px;
    cursor: auto;
  }
  /* With any control, the field has a row to itself, and the buttons join the controls under it if they fit. */
  .controls:has(> :not(slot), > .filled) {
    flex: auto;
    max-inline-size: calc(100% - var(--_target) - var(--_space-2));
    margin-inline: var(--_space-1);
  }
  .field:has(+ .controls > :not(slot), + .controls > .filled) {
    flex: 100%;
    order: -1;
  }

  /* An unseen copy of the text gives the field its height, with no measuring. */
  .field {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-self: center;
  }
  /* A phone zooms in on a smaller field. */
  @media (pointer: coarse) {
    .field {
      font-size: max(1em, 16px);
    }
  }
  .field::after {
    content: attr(data-text) ' ';
    visibility: hidden;
    overflow: hidden;
  }
  .field::after,
  textarea {
    grid-area: 1 / 1;
    max-block-size: calc(8lh + 2 * var(--_space-1));
    padding: var(--_space-1) var(--_space-2);
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  /* With no text to go by, the hint would read left to right. */
  textarea:placeholder-shown {
    direction: inherit;
    unicode-bidi: isolate;
  }
  textarea {
    margin: 0;
    border: 0;
    color: inherit;
    background: none;
    resize: none;
  }
  textarea:focus-visible {
    outline: 0;
  }
  textarea::placeholder {
    color: var(--_text-muted);
    opacity: 1;
  }
  .icon-button.primary {
    border-radius: var(--_radius-round);
    color: var(--_on-primary);
  }
  .icon-button.primary[aria-disabled='true'],
  .icon-button.primary[aria-disabled='true']:enabled:hover {
    color: var(--_text-muted);
    background: var(--_fill);
    cursor: default;
  }
  .icon-square {
    fill: currentColor;
  }
`;
