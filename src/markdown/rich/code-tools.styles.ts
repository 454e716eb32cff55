import { css } from 'lit';

export const styles = css`
  .tok-comment {
    color: var(--_text-muted);
  }
  .tok-keyword {
    color: var(--_keyword);
  }
  .tok-name {
    color: var(--_accent);
  }
  .tok-string {
    color: var(--_success);
  }
  .tok-number {
    color: var(--_warning);
  }
  .tok-removed {
    color: var(--_danger);
  }
  .hosted > pre {
    display: none;
  }
`;
