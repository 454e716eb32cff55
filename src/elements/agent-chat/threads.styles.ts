import { css } from 'lit';

export const threadsStyles = css`
  .bar {
    display: flex;
    justify-content: space-between;
    padding: var(--_space-1) var(--_space-2);
  }
  .threads {
    position: absolute;
    inset-block: 0;
    display: flex;
  }
  .threads:has(.scrim) {
    inset-inline: 0;
    z-index: 2;
    animation: enter 260ms var(--_ease);
  }
  agent-thread-list {
    inline-size: 260px;
    border-inline-end: var(--_hairline);
  }
  .scrim {
    flex: 1;
    outline-offset: -2px;
    background: rgb(0 0 0 / 40%);
  }
`;
