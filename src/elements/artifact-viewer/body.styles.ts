import { css } from 'lit';

export const bodyStyles = css`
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
    color: inherit;
    background: var(--_surface);
    unicode-bidi: plaintext;
  }
  /* Inline, so that copied text gains no line end between chunks. */
  .source span {
    display: inline-block;
    inline-size: 100%;
    vertical-align: top;
    unicode-bidi: inherit;
    contain-intrinsic-block-size: auto 80lh;
  }
  .source span + span {
    content-visibility: auto;
  }
  textarea.source {
    flex-basis: 360px;
    border: 0;
    outline-offset: -2px;
    scroll-padding-block: var(--_space-4);
    resize: none;
  }
  /* A smaller field makes a phone zoom. */
  @media (pointer: coarse) {
    textarea.source {
      font-size: var(--_size);
    }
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
  .listing .code-block > .code-head:not(:has(.remark)) {
    display: none;
  }
  .listing pre:focus-visible {
    outline-offset: -2px;
  }
  [part='notice'] {
    position: sticky;
    inset-inline-start: 0;
    display: flex;
    flex: none;
    gap: var(--_space-2);
    align-items: center;
    min-block-size: 44px;
    padding: var(--_space-1) var(--_space-2) var(--_space-1) var(--_space-4);
    border-block-end: var(--_hairline);
    font: var(--_ui);
    color: var(--_text-muted);
    overflow-wrap: anywhere;
  }
  [part='notice'] span {
    flex: 1;
  }
  textarea + [part='notice'] {
    border-block: var(--_hairline);
    border-block-end: 0;
  }
  select {
    block-size: var(--_target);
    padding-inline: var(--_space-2);
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-m);
    font: inherit;
    color: var(--_text);
    background: var(--_raised);
  }
`;
