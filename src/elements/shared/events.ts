import type { Attachment } from '../../core/attachments.js';
import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { RunStatus } from '../../core/store.js';

/** The `detail` of each event. */
export interface AgentEventDetails {
  'agent-status-change': { status: RunStatus; previous: RunStatus };
  'agent-run-end': { status: 'completed' | 'waiting_confirmation' | 'interrupted' | 'failed'; error?: AgentError };
  'agent-thread-change': { id: string };
  'agent-storage-error': { error: AgentError };
  'agent-thread-open': { id?: string };
  'agent-thread-delete': { id: string };
  'agent-send': { text: string; files: Attachment[] };
  'agent-tool-toggle': { name: string; isOn: boolean };
  'agent-stop': null;
  'agent-launcher-toggle': { open: boolean };
  'agent-chat-end': null;
  'agent-retry': null;
  'agent-message-copy': { id: string; text: string };
  'agent-message-edit': { id: string; text: string };
  'agent-regenerate': { id: string };
  'agent-version-select': { id: string; position: number };
  'agent-feedback': { id: string; rating: 'up' | 'down' | null };
  'agent-error-clear': null;
  'agent-approval': { id: string; answer: Answer };
  'agent-sources-open': null;
  'agent-task-cancel': { id: string };
  'agent-task-retry': { id: string };
  'agent-artifact-open': { id: string; version: number };
  'agent-artifact-close': null;
  'agent-artifact-edit': { id: string; content: string };
}

export type AgentDomEvents = { [T in keyof AgentEventDetails]: CustomEvent<AgentEventDetails[T]> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merged into the DOM's own map
  interface GlobalEventHandlersEventMap extends AgentDomEvents {}
}

export function report<T extends keyof AgentEventDetails>(
  source: Element,
  type: T,
  detail: AgentEventDetails[T],
): void {
  source.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** Tells the page what the user wants, and says whether to go ahead. */
export function ask<T extends keyof AgentEventDetails>(
  source: Element,
  type: T,
  detail: AgentEventDetails[T],
): boolean {
  return source.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
}

/** A held Enter presses a button over and over, and then whichever button gets focus next. */
export function dropRepeatPress(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && event.composedPath()[0] instanceof HTMLButtonElement)
    event.preventDefault();
}

/** What browsers report for a key that an input method has taken. */
const IME_KEY_CODE = 229;

/** Safari ends the composition first, so only the key code shows that an Enter confirmed it. */
export function isImeKey(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** Ctrl+F or Cmd+F, also on a keyboard with no Latin letters, unless something has taken it. */
export function isFindKey({ key, code, ctrlKey, metaKey, shiftKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  const isF = /^[a-z]$/i.test(key) ? /f/i.test(key) : code === 'KeyF';
  // On a Mac, Ctrl+F moves the caret.
  return (
    isF && (/Mac/.test(navigator.platform) ? metaKey : ctrlKey || metaKey) && !shiftKey && !altKey && !defaultPrevented
  );
}

/** The second click of a double click lands on whatever the first one put under the pointer. */
export function isRepeatClick(event: Event): boolean {
  return event instanceof MouseEvent && event.detail > 1;
}
