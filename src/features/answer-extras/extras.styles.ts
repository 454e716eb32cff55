import { css } from '../../toolkit/ui.js';

export const styles = css`
  /* With no box of ours around it, a host can move its avatar beside the answer and leave no gap. */
  .own-avatar {
    display: contents;
  }
  .own-actions {
    margin-inline: var(--_space-1);
  }
  .own-footer {
    margin-block-start: calc(-1 * var(--_space-2));
  }
  .footer > .usage:nth-child(n) {
    order: 1;
    margin-inline-start: auto;
    padding-inline-start: var(--_space-2);
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
  }
  /* The tokens stay in sight while the buttons beside them do not. */
  @media (hover: hover) {
    .message:not(:hover, :focus-within) > .footer:not(.shown):has(> .usage) {
      opacity: 1;
    }
    .message:not(:hover, :focus-within) > .footer:not(.shown):has(> .usage) > :not(.usage) {
      opacity: 0;
    }
  }

  /* A background alone looks like hovering, and is gone in forced colours. */
  .footer > [aria-pressed='true'] > .icon {
    fill: currentColor;
  }
  .comment {
    margin-block-start: calc(-1 * var(--_space-2));
  }
  div.comment {
    display: flex;
    gap: var(--_space-1);
    align-items: end;
    padding: var(--_space-1);
    border: 1px solid var(--_border-strong);
    border-radius: var(--_radius-l);
    background: var(--_raised);
  }
  .comment:has(textarea:focus) {
    outline: 2px solid var(--_accent);
    outline-offset: -1px;
  }
  .comment textarea {
    flex: 1;
    align-self: center;
    min-inline-size: 0;
    max-block-size: 6lh;
    padding: 0 var(--_space-2);
    border: 0;
    outline: 0;
    font: var(--_body);
    color: var(--_text);
    background: none;
    resize: none;
    field-sizing: content;
  }
  .comment textarea::placeholder {
    color: var(--_text-muted);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  button.comment {
    justify-self: start;
    max-inline-size: 100%;
    margin-inline-start: calc(-1px - var(--_space-2));
    padding-inline: var(--_space-2);
    font-weight: 400;
    color: var(--_text-muted);
  }

  .follow-ups {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2);
  }
  .follow-ups > .button {
    max-inline-size: 100%;
    padding: 5px 14px;
    border-radius: var(--_radius-xl);
    font-weight: 400;
    overflow-wrap: anywhere;
  }
`;
