import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-block-size: 0;
    background: var(--_bg);
  }
  [part='head'] {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: var(--_space-1) var(--_space-2);
    align-items: center;
    min-block-size: 48px;
    padding: 6px var(--_space-2);
    border-block-end: var(--_hairline);
    font: var(--_ui);
  }
  [part='head'] h2 {
    flex: 1 1 120px;
    margin: 0;
    padding-inline-start: var(--_space-2);
    font: inherit;
    font-weight: 600;
  }
  [part='head'] h2:focus-visible {
    outline: 0;
  }
  .group {
    display: flex;
    flex: none;
    align-items: center;
  }
  .versions {
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
  }
  .switch {
    gap: 2px;
    margin-inline-end: var(--_space-2);
  }
  .switch .button {
    color: var(--_text-muted);
  }
  .switch [aria-pressed='true'] {
    color: var(--_text);
    background: var(--_fill);
  }
  .tools {
    margin-inline-start: auto;
  }
  [part='body'] {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-block-size: 0;
    overflow: auto;
  }
  [part='body']:focus-visible {
    outline-offset: -2px;
  }
  .page {
    inline-size: 100%;
    max-inline-size: calc(var(--_width) + 2 * var(--_space-5));
    margin-inline: auto;
    padding: var(--_space-5) clamp(var(--_space-4), 5%, var(--_space-5));
  }
  .picture {
    margin: auto;
    padding: var(--_space-4);
  }
  .drawing {
    inline-size: calc(100% - 2 * var(--_space-4));
    min-block-size: 0;
    margin: var(--_space-4);
    border-radius: var(--_radius-m);
    object-fit: scale-down;
  }
  /* Pages and drawings are written for white, whatever surrounds them. */
  .drawing,
  iframe {
    background: #fff;
    color-scheme: light;
  }
  iframe {
    flex: 1 1 360px;
    inline-size: 100%;
    min-block-size: 0;
    border: 0;
  }
  .source {
    flex: 1;
    margin: 0;
    padding: var(--_space-4);
    font: var(--_code);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
    background: var(--_surface);
  }
  /* The panel scrolls sideways, so the scrollbar is not at the far end of a long file. */
  .listing {
    flex: 1;
    min-inline-size: max-content;
    background: var(--_surface);
  }
  .listing .code-block {
    border: 0;
  }
  /* The viewer's own head has Copy and Download. */
  .listing .code-block:not(.drawn) > .code-head:not(:has(.remark)) {
    display: none;
  }
  .listing pre:focus-visible {
    outline-offset: -2px;
  }
  .notice {
    display: flex;
    gap: var(--_space-3);
    align-items: center;
    justify-content: space-between;
    padding: var(--_space-2) var(--_space-4);
    border-block-end: var(--_hairline);
    font: var(--_ui);
    color: var(--_text-muted);
    background: var(--_surface);
    overflow-wrap: anywhere;
  }
  @media (forced-colors: active) {
    .switch [aria-pressed='true'] {
      border-color: Highlight;
    }
  }
`;
