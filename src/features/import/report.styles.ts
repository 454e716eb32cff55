import { css } from '../../toolkit/ui.js';

export const styles = css`
  div.import[part] {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--_space-1) var(--_space-2);
    padding: var(--_space-2) var(--_space-1) var(--_space-1) var(--_space-2);
  }
  .import-lines {
    grid-column: 1 / -1;
    max-block-size: 40vh;
    padding-inline-end: var(--_space-1);
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .import p {
    margin: 0;
  }
  .import p + p {
    margin-block-start: var(--_space-1);
  }
  .import p.muted {
    font: var(--_caption);
  }
  .import-fault {
    color: var(--_danger);
  }
  div.import progress {
    position: static;
    block-size: 4px;
  }
  .import .button {
    grid-column: 2;
  }
`;
