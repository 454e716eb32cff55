import { css } from 'lit';

export const styles = css`
  /* The line hangs from under the row's icon. */
  .subagent {
    margin-inline-start: calc(var(--_space-3) + 8px);
    padding-inline-start: var(--_space-3);
    border-inline-start: var(--_hairline);
    font: var(--_ui);
  }
  .subagent > :not(.message) {
    margin: 0;
    padding-block-start: var(--_space-2);
  }
  .subagent > .message {
    margin: 0;
    padding-block-start: var(--_space-3);
  }
  .subagent > p {
    color: var(--_text-muted);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .subagent > .subagent-error {
    color: var(--_danger);
  }
  /* Deep down, a narrow screen needs the room more than the indent. */
  .subagent .subagent .subagent {
    margin-inline-start: 0;
    padding-inline-start: var(--_space-1);
  }
  .call-details {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-3);
    color: var(--_text);
  }
`;
