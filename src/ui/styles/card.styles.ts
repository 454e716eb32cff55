import { css } from 'lit';

/** The bordered box with a one-line head that calls, tasks and questions share. */
export const cardStyles = css`
  .card {
    position: relative;
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    color: var(--_text);
    background: var(--_bg);
    overflow-wrap: anywhere;
    container-type: inline-size;
  }
  .head {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    inline-size: 100%;
    min-block-size: max(38px, var(--_target));
    padding-inline: var(--_space-3);
    border-radius: calc(var(--_radius-l) - 1px);
    transition: background-color 120ms var(--_ease);
  }
  .head[aria-expanded='true'],
  .asking > .head {
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }
  .card:not(.asking) > button.head:hover {
    background: var(--_surface);
  }
  .head > .icon-chevron {
    color: var(--_text-muted);
  }
  .title {
    font-weight: 500;
  }
  .summary {
    flex: 1;
    color: var(--_text-muted);
    text-align: start;
  }
  .state {
    flex: none;
    margin-inline-start: auto;
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-3);
    padding: var(--_space-3);
    border-block-start: var(--_hairline);
  }
  .body p {
    margin: 0;
    white-space: pre-wrap;
  }
  .failure {
    padding: var(--_space-2) var(--_space-3);
    border-radius: var(--_radius-m);
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  .card mark {
    padding-inline: 2px;
    border-radius: calc(var(--_radius-s) / 2);
    font: var(--_caption);
    color: var(--_danger);
    background: var(--_danger-soft);
  }
  .buttons {
    display: flex;
    gap: var(--_space-2);
    justify-content: end;
  }
  .buttons .button {
    min-inline-size: 80px;
  }

  .asking {
    isolation: isolate;
    border-color: var(--_warning);
  }
  /* The head stays in view above input that is taller than the screen. */
  .asking > .head {
    position: sticky;
    inset-block-start: 0;
    z-index: 1;
    padding-block: var(--_space-2);
    background: var(--_warning-soft);
    cursor: default;
  }
  .asking > .head .state {
    color: var(--_warning);
  }

  .status {
    display: flex;
    color: var(--_text-muted);
  }
  .status[data-status='running'],
  .status[data-status='paused'] {
    color: var(--_accent);
  }
  /* A control that is brought into view clears the card's head, and the button that floats over the thread's end. */
  .asking :is(.field > *, button) {
    scroll-margin-block: 96px 64px;
  }
  .status[data-status='waiting_confirmation'],
  .status[data-status='needsAnswer'],
  .status[data-status='mayHaveRun'] {
    color: var(--_warning);
  }
  .status[data-status='completed'] {
    color: var(--_success);
  }
  .status[data-status='failed'] {
    color: var(--_danger);
  }

  @container (width < 400px) {
    .roomy {
      display: none;
    }
  }
  @container (width < 440px) {
    .buttons {
      flex-wrap: wrap;
    }
    .buttons .button {
      flex: 1 1 40%;
    }
    .buttons .primary {
      flex-basis: 100%;
    }
  }
  /* The title needs the room more. The icon shows the state, and a screen reader still gets the word. */
  @container (width < 300px) {
    .asking .state {
      position: absolute;
      clip-path: inset(50%);
    }
    .state {
      max-inline-size: 35%;
      text-align: end;
    }
  }
`;
