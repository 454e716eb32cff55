import { css } from 'lit';

export const styles = css`
  artifact-viewer {
    flex: none;
    inline-size: var(--_panel-size);
    animation: enter 260ms var(--_ease);
  }

  artifact-viewer[exit='back'] {
    position: absolute;
    inset: 0;
  }
`;
