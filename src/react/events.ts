import type { AgentDomEvents } from '../ui/element/events.js';

const TYPES: (keyof AgentDomEvents)[] = [
  'agent-approval',
  'agent-artifact-close',
  'agent-artifact-edit',
  'agent-artifact-open',
  'agent-chat-end',
  'agent-error-clear',
  'agent-feedback',
  'agent-launcher-toggle',
  'agent-message-copy',
  'agent-message-edit',
  'agent-model-change',
  'agent-permissions-change',
  'agent-regenerate',
  'agent-retry',
  'agent-run-end',
  'agent-send',
  'agent-sources-open',
  'agent-status-change',
  'agent-stop',
  'agent-storage-error',
  'agent-task-cancel',
  'agent-task-retry',
  'agent-thread-change',
  'agent-thread-delete',
  'agent-thread-open',
  'agent-tool-toggle',
  'agent-version-select',
];

const propOf = (type: string): string => `on-${type}`.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** The type of event that each handler prop hears. */
export const EVENTS: Record<string, string> = Object.fromEntries(TYPES.map((type) => [propOf(type), type]));
