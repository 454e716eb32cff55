import { css, type CSSResultGroup } from 'lit';
import { themeStyles } from './theme.styles.js';
import { tokens } from './tokens.styles.js';

const base = css`
  :host {
    --_body: var(--_size) / var(--_line-height) var(--_font);
    --_ui: calc(var(--_size) * 0.875) / calc(20 / 14) var(--_font);
    --_code: calc(var(--_size) * 0.8125) / calc(20 / 13) var(--_mono);
    --_caption: calc(var(--_size) * 0.75) / calc(16 / 12) var(--_font);
    --_host-font: var(--_body);
    --_hairline: 1px solid var(--_border);
    --_target: var(--_control-size);
    /* 24px beside text, and a whole target under a finger. */
    --_small-target: max(24px, 2 * var(--_target) - 44px);
    --_ease: cubic-bezier(0.2, 0, 0, 1);
    display: block;
    box-sizing: border-box !important;
    min-inline-size: 0;
    font: var(--_host-font);
    color: var(--_text);
    /* Firefox can draw a light track beside dark content. */
    scrollbar-color: var(--_border-strong) transparent;
    /* Content stays one column if the page makes the host a flex or grid container. */
    flex-direction: column;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-rows: max-content;
  }
  /* Only an important rule beats the page's. An element that another of ours has drawn is out of the page's reach. */
  :host(:not([exportparts])) {
    font: var(--_host-font) !important;
    color: var(--_text) !important;
    letter-spacing: normal !important;
    word-spacing: normal !important;
    word-break: normal !important;
    white-space: normal !important;
    text-align: start !important;
    text-indent: 0 !important;
    text-shadow: none !important;
    text-transform: none !important;
  }
  :host(:where([data-boxed]:not([style*='display: none']))) {
    display: block !important;
  }
  /* The layout of a host that fills its height, which then holds whatever its display is. */
  .column {
    display: flex;
    flex: auto;
    flex-direction: column;
    block-size: 100%;
    min-block-size: 0;
  }
  @media (pointer: coarse) {
    :host {
      --_target: max(44px, var(--_control-size));
    }
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  a {
    color: var(--_accent);
    text-underline-offset: 0.15em;
  }
  button {
    padding: 0;
    border: 0;
    font: inherit;
    color: inherit;
    text-align: start;
    background: none;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.5;
    cursor: default;
  }

  .button,
  .icon-button {
    display: inline-flex;
    flex: none;
    gap: 6px;
    align-items: center;
    justify-content: center;
    min-block-size: var(--_target);
    border: 1px solid transparent;
    border-radius: var(--_radius-m);
    font: var(--_ui);
    font-weight: 500;
    transition: background-color 120ms var(--_ease);
  }
  .button {
    padding-inline: var(--_space-3);
  }
  .icon-button {
    inline-size: var(--_target);
    color: var(--_text-muted);
  }
  :is(.button, .icon-button):enabled:hover {
    color: var(--_text);
    background: var(--_fill);
  }
  .outlined {
    border-color: var(--_border);
    color: var(--_text);
    background: var(--_raised);
  }
  .primary {
    color: var(--_on-primary);
    background: var(--_primary);
  }
  .primary:is(.button, .icon-button):enabled:hover {
    color: var(--_on-primary);
    background: color-mix(in srgb, var(--_primary) 85%, var(--_bg));
  }
  .icon-button[aria-pressed='true'] {
    color: var(--_text);
    background: var(--_fill);
  }
  .icon-button[aria-disabled='true'],
  .icon-button.icon-button[aria-disabled='true']:hover {
    color: var(--_border-strong);
    background: none;
    cursor: default;
  }

  .icon {
    flex: none;
    inline-size: 16px;
    block-size: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon-dashedRing {
    stroke-dasharray: 1.9 3;
  }
  .icon-spinner {
    animation: spin 1s linear infinite;
  }
  .icon-chevron {
    transition: rotate 200ms var(--_ease);
  }
  [aria-expanded='true'] > .icon-chevron {
    rotate: 90deg;
  }
  :not([aria-expanded='true']) > :is(.icon-chevron, .icon-back):dir(rtl) {
    scale: -1 1;
  }

  .muted {
    color: var(--_text-muted);
  }
  .truncate {
    min-inline-size: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .empty {
    margin: 0;
    padding: var(--_space-3);
    font: var(--_ui);
    color: var(--_text-muted);
  }
  .load-failure {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2);
    align-items: center;
    margin: 0;
    padding: var(--_space-2) 0;
    font: var(--_ui);
    color: var(--_text-muted);
  }

  .visually-hidden {
    position: absolute;
    inline-size: 1px;
    block-size: 1px;
    margin: 0;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
  }

  .image {
    max-inline-size: 100%;
    border-radius: var(--_radius-m);
    vertical-align: middle;
  }
  .image-placeholder {
    display: inline-flex;
    flex-wrap: wrap;
    gap: 0 var(--_space-2);
    align-items: center;
    max-inline-size: 100%;
    min-block-size: 40px;
    padding: var(--_space-1) var(--_space-3);
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    font: var(--_ui);
    color: var(--_text);
    background: var(--_surface);
    overflow-wrap: anywhere;
    vertical-align: middle;
  }

  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;

/** The tokens, the theme and the shared classes, for the shadow root of an element. */
export const baseStyles: CSSResultGroup = [tokens, themeStyles, base];
