import { css } from 'lit';

/** Gives a chat its size before its code is there, and hides what is waiting for a slot, so that nothing moves later. */
export function reserveRoom(): void {
  const { styleSheet } =
    css`:where(agent-chat:not(:defined)){display:block;block-size:100%;contain:size;contain-intrinsic-size:736px min(720px,100dvh - 16px)}:where(agent-chat,agent-launcher):not(:defined)>[slot]{display:none}`;
  if (styleSheet) globalThis.document?.adoptedStyleSheets.push(styleSheet);
}
