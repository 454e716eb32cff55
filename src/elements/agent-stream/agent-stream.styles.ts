import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
    display: flex;
    grid-template-rows: minmax(0, 1fr);
    min-block-size: 0;
    background: var(--_bg);
  }
  .scroller {
    position: relative;
    flex: 1 1 auto;
    min-block-size: 0;
    overflow: hidden auto;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .frame {
    display: contents;
  }
  /* In a chat its size is given, so layout for a token can start here. It never starts at an item of a flex box. */
  @media screen {
    :host([data-fills]) .frame {
      position: relative;
      display: block;
      flex: 1;
    }
    :host([data-fills]) .scroller {
      position: absolute;
      inset: 0;
      contain: size layout;
    }
  }
  .scroller:focus-visible {
    outline-offset: -2px;
  }
  .strut {
    position: absolute;
    inset-block-start: 0;
    inline-size: 1px;
  }
  .thread {
    max-inline-size: calc(var(--_width) + 2 * var(--_side, var(--_space-4)));
    margin-inline: auto;
    padding: var(--_space-3) var(--_side, var(--_space-4)) var(--_space-5);
  }
  .message {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space-3);
    margin-block-start: var(--_space-3);
  }
  .message[data-role='user'] {
    justify-items: end;
  }
  [data-role='user']:not(:has(> .footer:not(:empty))) {
    margin-block-end: var(--_space-3);
  }
  [data-role='user'] > .footer {
    margin-block-end: calc(-1 * var(--_space-2));
  }
  /* As tall as the view, so that the end of the scroll puts the user message at its top. */
  .lifted::before {
    content: '';
    position: absolute;
    inline-size: 1px;
    block-size: 100%;
  }
  .bubble {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .folded {
    max-block-size: 12lh;
    overflow: hidden;
    mask: linear-gradient(#000 70%, #0000);
  }
  [data-role='user'] > .bubble {
    max-inline-size: var(--_bubble-width, 80%);
    padding: 9px calc(var(--_space-4) - 1px);
    border: 1px solid transparent;
    border-radius: var(--_radius-xl);
    background: var(--_fill);
  }
  [data-role='system'] > .bubble {
    font: var(--_ui);
    color: var(--_text-muted);
  }

  .footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    min-block-size: var(--_target);
    margin-block-start: calc(-1 * var(--_space-2));
    font: var(--_ui);
    color: var(--_text-muted);
    overflow-wrap: anywhere;
  }
  .footer > span:not(.note) {
    display: flex;
    align-items: center;
  }
  .footer:empty {
    display: none;
  }
  .note {
    margin-inline-end: var(--_space-2);
  }
  * + .note {
    margin-inline-start: var(--_space-2);
  }
  .footer > :first-child:not(.note) {
    margin-inline-start: calc(8px - var(--_target) / 2);
  }
  .footer > .button {
    padding-inline: var(--_space-2);
  }
  @media (hover: hover) {
    .message:not(:hover, :focus-within) > .footer:not(.shown) {
      opacity: 0;
    }
  }

  .alert {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1) var(--_space-2);
    align-items: start;
    padding: var(--_space-2) var(--_space-2) var(--_space-2) var(--_space-3);
    border: 1px solid transparent;
    border-radius: var(--_radius-l);
    font: var(--_ui);
    background: var(--_danger-soft);
    overflow-wrap: anywhere;
  }
  .alert > .icon {
    margin-block-start: 8px;
    color: var(--_danger);
  }
  .alert-text {
    flex: 1 1 220px;
    min-inline-size: 0;
  }
  .alert p {
    max-block-size: 240px;
    margin: 6px 0 0;
    overflow: auto;
    white-space: pre-wrap;
  }
  .alert .fold > button {
    min-block-size: var(--_small-target);
    font: var(--_caption);
  }
  .alert code {
    display: block;
    font: var(--_code);
  }
  .alert-buttons {
    display: flex;
    gap: var(--_space-1);
    margin-inline-start: auto;
  }

  .working {
    inline-size: 8px;
    block-size: 8px;
    margin-block: 21px 9px;
    border: 4px solid;
    border-radius: 50%;
    animation: pulse 1.2s ease-in-out infinite;
  }
  .latest {
    position: sticky;
    inset-block-end: var(--_space-3);
    align-self: center;
    margin-block: calc(-1 * var(--_target) - var(--_space-3)) var(--_space-3);
    border-color: var(--_border);
    border-radius: var(--_radius-round);
    color: var(--_text);
    background: var(--_raised);
    box-shadow: var(--_shadow);
  }
  .latest.news::after {
    content: '';
    position: absolute;
    inset-block-start: 0;
    inset-inline-end: 0;
    border: 4px solid var(--_accent);
    border-radius: 50%;
  }
  @keyframes pulse {
    50% {
      scale: 1.4;
      opacity: 0.5;
    }
  }
`;
