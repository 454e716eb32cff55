import { css } from 'lit';

export const formStyles = css`
  /* A long question leaves room for its answer. */
  [part='question'] .title:has(+ .summary > :not(:empty)) {
    max-inline-size: 45%;
  }
  .card form,
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-3);
  }
  .field {
    gap: var(--_space-1) var(--_space-2);
  }
  .field[data-kind='boolean'] {
    grid-template-columns: auto 1fr;
    align-items: center;
  }
  .field > [type='checkbox'],
  .tick > input {
    order: -1;
    margin: 0;
    accent-color: var(--_primary);
  }
  .field > label {
    font-weight: 500;
  }
  .field > :is(input:not([type='checkbox']), select, textarea) {
    min-block-size: max(36px, var(--_target));
    padding: var(--_space-1) var(--_space-2);
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-m);
    font: var(--_body);
    color: inherit;
    background: var(--_raised);
  }
  .card .field > textarea {
    min-block-size: 62px;
    max-block-size: 320px;
    resize: vertical;
    field-sizing: content;
  }
  .card [data-kind='json'] > textarea {
    font-family: var(--_mono);
  }
  .card .field > [aria-invalid='true'] {
    border-color: var(--_danger);
  }
  .field > small {
    grid-column: 1 / -1;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .invalid {
    display: block;
    color: var(--_danger);
  }
  .link {
    justify-self: start;
    min-block-size: var(--_small-target);
    color: var(--_accent);
  }
  .tick {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    min-block-size: var(--_small-target);
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2) var(--_space-3);
    align-items: center;
  }
  .foot > .buttons {
    flex: auto;
    flex-wrap: wrap;
    overflow-wrap: anywhere;
  }
  @container (width < 440px) {
    .foot > .buttons,
    .buttons .button:has(bdi) {
      flex-basis: 100%;
    }
  }
`;
