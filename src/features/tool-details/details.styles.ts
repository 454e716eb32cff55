import { css } from 'lit';

export const styles = css`
  .audio,
  [part='attachments'] {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2);
    align-items: start;
  }
  [part='attachments'] > .value {
    inline-size: 100%;
  }

  .value :is(ul, ol) {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .value li > :is(ul, table) {
    margin-inline-start: 7px;
    padding-inline-start: var(--_space-2);
    border-inline-start: var(--_hairline);
  }
  li > button {
    min-block-size: var(--_small-target);
  }
  li .icon {
    vertical-align: middle;
  }
  .literal {
    color: var(--_warning);
  }
  table {
    border-spacing: 0;
    overflow-wrap: normal;
  }
  th,
  td {
    padding: 2px var(--_space-4) 2px 0;
    text-align: start;
    vertical-align: top;
  }
  td {
    border-block-start: var(--_hairline);
  }
`;
