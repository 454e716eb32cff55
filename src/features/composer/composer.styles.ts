import { css } from 'lit';

export const styles = css`
  .queue,
  .quotes,
  .dictation-error {
    flex: 100%;
    order: -1;
    min-inline-size: 0;
    font: var(--_ui);
    cursor: auto;
  }
  .queue ol,
  .quotes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-1);
    max-block-size: min(184px, 25dvh);
    margin: 0;
    padding: 0;
    overflow: auto;
  }
  .queue li,
  .quotes li,
  .dictation-error {
    display: flex;
    align-items: center;
    padding-block: 2px;
    padding-inline: var(--_space-3) 2px;
    border: 1px solid transparent;
    border-radius: var(--_radius-l);
    background: var(--_surface);
  }
  :is(.queue, .quotes) :focus-visible {
    outline-offset: -2px;
  }
  .quotes li,
  .dictation-error {
    gap: var(--_space-2);
    color: var(--_text-muted);
  }
  /* A quote belongs to the draft, so it looks like an attachment and not like a queued message. */
  .quotes li {
    border-color: var(--_border);
    background: none;
  }
  form li.chip:has(> button + button) {
    max-inline-size: 100%;
  }
  :is(.quotes li, .dictation-error) > button {
    margin-inline-start: auto;
  }
  .dictation-error,
  .queued .problem {
    color: var(--_danger);
  }
  .dictation-error {
    background: var(--_danger-soft);
  }

  .queue p {
    margin: 0;
    padding: var(--_space-1) var(--_space-2) 6px;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .queued {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
    padding-block: var(--_space-1);
  }
  .queued > * {
    max-inline-size: 100%;
  }
  .queued > span {
    display: flex;
    gap: var(--_space-1);
    font: var(--_caption);
  }
  .quoted {
    padding-inline-start: 6px;
    border-inline-start: 2px solid var(--_border-strong);
  }
  .queue .editing {
    align-items: end;
    border-color: var(--_border-strong);
    background: none;
  }
  .queue .editing:has(textarea:focus) {
    border-color: var(--_accent);
  }
  .queue textarea {
    flex: 1;
    align-self: center;
    min-inline-size: 0;
    max-block-size: 6lh;
    padding-inline: 0;
    font: var(--_body);
    field-sizing: content;
  }
  /* The box has the outline only for its own field. */
  form:has(.queue textarea:focus-visible) {
    outline: 0;
  }
  .enqueue,
  .dictate {
    border-radius: var(--_radius-round);
  }
  /* Beside three buttons, a phone's field would be too narrow. */
  .field:has(~ .send-buttons > .dictate) {
    flex: 100%;
    order: -1;
  }
  .icon-button.dictate[aria-pressed='true']:enabled {
    border-color: currentColor;
    color: var(--_danger);
    background: var(--_danger-soft);
  }

  #choices {
    inset: auto;
    max-block-size: min(8 * var(--_target) + 2 * var(--_space-1) + 2px, var(--room));
    margin: 0;
    padding: var(--_space-1);
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    color: var(--_text);
    background: var(--_raised);
    box-shadow: var(--_shadow);
    overscroll-behavior: contain;
    scroll-padding: var(--_space-1);
    cursor: pointer;
  }
  [role='option'] {
    display: flex;
    gap: var(--_space-3);
    align-items: center;
    min-block-size: var(--_target);
    padding-inline: var(--_space-3);
    border-radius: var(--_radius-m);
  }
  [role='option'] > :first-child {
    flex: none;
    max-inline-size: 100%;
    font-weight: 500;
  }
  [role='option'][aria-selected='true'] {
    background: var(--_fill);
  }
  @media (forced-colors: active) {
    [role='option'][aria-selected='true'],
    .dictate[aria-pressed='true'] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
