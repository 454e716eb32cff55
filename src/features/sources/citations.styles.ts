import { css } from 'lit';

export const citationStyles = css`
  .sources .source {
    display: flex;
    padding-block: var(--_space-1);
  }
  .sources .host {
    flex: none;
    max-inline-size: 35%;
  }
  /* Word joiners keep a pill with the word before it and the full stop after it. */
  .citation {
    white-space: nowrap;
  }
  .citation::before,
  .citation::after {
    content: '\\2060';
  }
  .citation > .mark.mark {
    display: inline;
    min-inline-size: 18px;
    margin-inline: 2px;
    padding: 0 4.5px;
    color: var(--_text-muted);
    text-decoration: none;
    vertical-align: 0.12em;
  }
  .citation:hover > .mark.mark {
    color: var(--_accent);
    background: var(--_accent-soft);
  }
  /* Its padding bridges the gap, so that the pointer can move onto it. */
  .preview {
    white-space: normal;
    inset: auto;
    inline-size: min(320px, 100vw - 16px);
    padding: var(--_space-1) 0;
    border: 0;
    overflow: visible;
    text-align: start;
    background: none;
  }
  .preview > .source {
    padding: var(--_space-3);
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    background: var(--_raised);
    box-shadow: var(--_shadow);
  }
`;
