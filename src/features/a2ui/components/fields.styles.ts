import { css } from '../../../toolkit/ui.js';

export const fieldStyles = css`
  .a2ui-button {
    align-self: start;
    max-inline-size: 100%;
    padding-block: var(--_space-1);
    > .image {
      max-block-size: 24px;
    }
    > bdi {
      min-inline-size: 0;
    }
    &[data-wordless] {
      min-inline-size: var(--_target);
      padding-inline: var(--_space-1);
    }
    &[aria-disabled][aria-disabled]:is(:enabled, :enabled:hover) {
      border-color: var(--_border);
      color: var(--_text-muted);
      background: var(--_surface);
      cursor: default;
    }
  }
  :is([data-justify='stretch'] > *, .a2ui-row > [data-weighted]) > .a2ui-button {
    align-self: stretch;
  }
  .a2ui-borderless {
    color: var(--_accent);
  }

  .a2ui-field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-1);
    min-inline-size: 0;
    margin: 0;
    padding: 0;
    border: 0;
    > :is(label, legend) {
      padding: 0;
      font-weight: 500;
    }
    > legend {
      margin-block-end: var(--_space-1);
    }
    > :is(input, textarea) {
      min-inline-size: 0;
      min-block-size: max(36px, var(--_target));
      padding: var(--_space-1) var(--_space-2);
      border: 1px solid var(--_border-strong);
      border-radius: var(--_radius-m);
      font: var(--_body);
      color: inherit;
      background: var(--_raised);
    }
    > textarea {
      min-block-size: 88px;
      max-block-size: 320px;
      resize: vertical;
      field-sizing: content;
    }
    > [aria-invalid='true'] {
      border-color: var(--_danger);
    }
    ::placeholder {
      color: var(--_text-muted);
    }
  }
  .a2ui-error {
    font: var(--_caption);
    color: var(--_danger);
  }
  .a2ui-tick,
  .a2ui-slider,
  .a2ui-chip {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    min-block-size: var(--_small-target);
    > input {
      margin: 0;
      accent-color: var(--_primary);
    }
  }
  .a2ui-tick > input {
    flex: none;
    inline-size: 16px;
    block-size: 16px;
  }
  .a2ui-slider {
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
    > input {
      flex: 1;
      min-inline-size: 0;
    }
    > span {
      min-inline-size: 4ch;
      text-align: end;
    }
  }
  .a2ui-options {
    display: flex;
    flex-direction: column;
    gap: var(--_space-1);
    &[data-chips] {
      flex-flow: row wrap;
      gap: var(--_space-2);
    }
  }
  .a2ui-chip {
    position: relative;
    gap: var(--_space-1);
    min-block-size: var(--_target);
    padding-inline: var(--_space-3);
    border: var(--_hairline);
    border-radius: var(--_radius-round);
    background: var(--_raised);
    > input {
      position: absolute;
      inset: 0;
      inline-size: 100%;
      block-size: 100%;
      border-radius: inherit;
      appearance: none;
      cursor: pointer;
    }
    &:has(:checked) {
      border-color: var(--_accent);
      background: var(--_accent-soft);
    }
  }
`;
