import { css } from 'lit';

export const styles = css`
  .title {
    flex: 0 1 auto;
  }
  .asking .title {
    white-space: normal;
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
  .code,
  code {
    font: var(--_code);
  }
  mark {
    padding-inline: 2px;
    border-radius: 3px;
    font: var(--_caption);
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2) var(--_space-3);
    align-items: center;
  }
  .foot > code {
    flex: 1;
    min-inline-size: 10ch;
  }
  @container (width < 440px) {
    dl {
      grid-template-columns: minmax(0, 1fr);
      gap: 0;
    }
    dd + dt {
      margin-block-start: var(--_space-2);
    }
    .foot > * {
      flex-basis: 100%;
    }
  }
`;
