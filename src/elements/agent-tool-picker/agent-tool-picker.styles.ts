import { css } from 'lit';

export const styles = css`
  :host {
    --_host-font: var(--_ui);
    background: var(--_raised);
    overflow-wrap: anywhere;
  }
  [part="group"] {
    padding: var(--_space-3);
    outline-offset: -2px;
  }
  [part="group"] + * {
    border-block-start: var(--_hairline);
  }
  .heading,
  .note,
  label {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
  }
  .heading {
    flex-wrap: wrap;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .host {
    flex: none;
    max-inline-size: 65%;
    margin-inline-start: auto;
  }
  .note {
    margin-block-start: var(--_space-2);
    color: var(--_text-muted);
  }
  .failed {
    justify-content: space-between;
    padding: var(--_space-2) var(--_space-3);
    border-radius: var(--_radius-m);
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  [part="tool"] {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    margin-block-start: var(--_space-1);
  }
  label {
    padding-block: var(--_space-1);
    font-weight: 500;
    cursor: pointer;
  }
  input {
    flex: none;
    inline-size: 16px;
    block-size: 16px;
    margin: 0;
    accent-color: var(--_primary);
  }
  p,
  .details {
    grid-column: 1 / -1;
    margin: 0;
    margin-inline-start: calc(16px + var(--_space-2));
  }
  p {
    margin-block-start: -4px;
    white-space: pre-line;
  }
  .brief {
    display: -webkit-box;
    overflow: hidden;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .details {
    margin-block-start: var(--_space-2);
    padding: var(--_space-2) var(--_space-3);
    border-radius: var(--_radius-m);
    background: var(--_surface);
  }
  dl,
  dd {
    margin: 0;
  }
  dt {
    margin-block-start: var(--_space-2);
  }
  code {
    font: var(--_code);
  }
`;
