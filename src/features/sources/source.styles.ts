import { css } from 'lit';

export const sourceStyles = css`
  .sources {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .source {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px var(--_space-2);
    align-items: center;
    font: var(--_ui);
    color: var(--_text);
    overflow-wrap: anywhere;
  }
  .source a {
    color: inherit;
    font-weight: 500;
  }
  .source a:not(:hover) {
    text-decoration: none;
  }
  .mark {
    flex: none;
    align-self: start;
    min-inline-size: 20px;
    padding: 1px var(--_space-1);
    border: 1px solid transparent;
    border-radius: var(--_radius-round);
    font: var(--_caption);
    color: var(--_text-muted);
    text-align: center;
    background: var(--_fill);
  }
  .host,
  .snippet {
    grid-column: 2;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .snippet {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
`;
