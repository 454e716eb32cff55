import type { Translate } from '../../ui/strings/strings.js';
import type { AgentSession } from '../agent-session/agent-session.js';

/** What the workspace needs of the element that it is drawn in. */
export type WorkspaceHost = AgentSession & {
  greeting: string;
  suggestions: readonly string[] | string;
  placeholder: string;
};

/** The conversation, the composer and the panels of an `agent-chat`. */
export interface WorkspaceView {
  readonly hasMessages: boolean;
  /** An approval or a question waits for the user. */
  readonly isWaiting: boolean;
  readonly t: Translate;
  render(): unknown;
  focus(options?: FocusOptions): void;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    /** It is a service so that a closed launcher can do without it. */
    workspace: { Workspace: new (host: WorkspaceHost) => WorkspaceView };
  }
}
