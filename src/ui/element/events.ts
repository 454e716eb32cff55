import type { Attachment } from '../../core/files/attachments.js';
import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { Permission } from '../../core/permissions.js';
import type { RunStatus } from '../../core/store/store.js';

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
  'agent-message-edit': { id: string; text: string; files?: readonly Attachment[] };
  'agent-regenerate': { id: string };
  'agent-version-select': { id: string; position: number };
  'agent-feedback': { id: string; rating: 'up' | 'down' | null; comment?: string };
  'agent-model-change': { model: string };
  'agent-error-clear': null;
  'agent-approval': { id: string; answer: Answer };
  'agent-permissions-change': { permissions: Permission[] };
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

/** Fires one of the library's events, which bubbles out of shadow roots and cannot be canceled. */
export function fireEvent<T extends keyof AgentEventDetails>(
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

/** The second click of a double click lands on whatever the first one put under the pointer. */
export function isRepeatClick(event: Event): boolean {
  return event instanceof MouseEvent && event.detail > 1;
}
