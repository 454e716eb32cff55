import { css } from 'lit';

export const styles = css`
  .title {
    flex: 0 1 auto;
  }
  .asking .title {
    white-space: normal;
  }
  .advice {
    margin: 0;
    padding: 0 var(--_space-3) var(--_space-2);
    font: var(--_caption);
    color: var(--_text-muted);
  }
  /* It lies on the head's edge, so the card keeps its height. */
  .card > progress {
    inline-size: calc(100% - 2 * var(--_space-3));
    margin: -2px auto 0;
  }
  progress:indeterminate {
    --_progress: transparent;
    background: repeating-linear-gradient(90deg, var(--_accent) 0 4px, transparent 0 8px);
  }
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
  dl {
    display: grid;
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
    gap: var(--_space-2) var(--_space-4);
    margin: 0;
  }
  dt {
    color: var(--_text-muted);
  }
  dd {
    margin: 0;
  }
  dd > :first-child {
    white-space: pre-wrap;
  }
  /* A value stays beside its label, whichever way it reads. */
  dd:dir(rtl) > [dir='auto'] {
    text-align: right;
  }
  dd:dir(rtl) > .code {
    inline-size: fit-content;
  }
  .code,
  code {
    font: var(--_code);
  }
  [data-cursor]::after {
    content: '';
    margin-inline-start: 2px;
    border-inline-start: 2px solid var(--_accent);
  }
  .tick {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    min-block-size: var(--_small-target);
  }
  .tick > input {
    margin: 0;
    accent-color: var(--_primary);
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
  .hits {
    display: grid;
    gap: var(--_space-3);
    font: var(--_ui);
    white-space: normal;
  }
  .value-body:has(.hits) {
    max-block-size: 360px;
  }
  .hit > a {
    font-weight: 500;
  }
  .hit > small {
    display: block;
    font: var(--_caption);
  }
  /* A short value stays beside its label, and a long one takes the next line. */
  @container (width < 440px) {
    dl {
      display: flex;
      flex-wrap: wrap;
      gap: var(--_space-1) 0;
    }
    dt {
      min-inline-size: 30%;
      padding-inline-end: var(--_space-2);
    }
    dd {
      flex: auto;
      min-inline-size: 70%;
    }
  }
`;
