import { css } from 'lit';

/** For `valueBlock` and `cutText`. */
export const longTextStyles = css`
  .value {
    border-radius: var(--_radius-m);
    background: var(--_surface);
  }
  .value-head,
  .cut {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .value-head {
    padding-inline-start: var(--_space-3);
    font-weight: 500;
  }
  .value-head code {
    flex: 1;
    font-family: var(--_mono);
    font-weight: 400;
  }
  .value-body {
    max-block-size: 240px;
    padding: 0 var(--_space-3) var(--_space-3);
    border-radius: var(--_radius-m);
    overflow: auto;
    font: var(--_code);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .chunk {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 4000px;
  }
  .cut > span {
    flex: 1;
  }
  .value .cut {
    padding-inline-start: var(--_space-3);
    border-block-start: var(--_hairline);
  }
  .cut .button {
    color: var(--_accent);
  }
`;
