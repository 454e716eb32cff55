import { css } from 'lit';

export const styles = css`
  .stepper {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .editor,
  .leaving {
    display: grid;
    gap: var(--_space-2);
    inline-size: 100%;
    padding: var(--_space-3);
  }
  .editor {
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-xl);
    background: var(--_raised);
  }
  .leaving {
    border-color: var(--_warning);
    background: var(--_warning-soft);
  }
  .kept {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2);
    min-inline-size: 0;
  }
  .kept:empty {
    display: none;
  }
  .kept .chip {
    padding-inline-end: var(--_space-1);
  }
  .editor textarea {
    inline-size: 100%;
    min-inline-size: 0;
    padding: 0 var(--_space-1);
    border: 0;
    outline: 0;
    font: var(--_body);
    color: var(--_text);
    background: none;
    min-block-size: 2lh;
    max-block-size: 12lh;
    resize: none;
    field-sizing: content;
  }
  .editor:has(textarea:focus) {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
`;
