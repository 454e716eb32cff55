import type { AgentChat } from '../agent-chat/agent-chat.js';
import type { WorkspaceView } from '../agent-chat/workspace-host.js';

/** What the dialog needs of its launcher. */
export type LauncherHost = AgentChat & { open: boolean };

/** Hears when a run starts, ends or waits. `isNews` is for a reply or an approval that the visitor should see. */
export type ActivityListener = (isRunning: boolean, isNews: boolean) => void;

/** All of a launcher but its button. */
export interface LauncherView {
  readonly closeIcon: unknown;
  readonly handleKeydown: (event: KeyboardEvent) => void;
  render(workspace: WorkspaceView, heading: string): unknown;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    /** It is a service so that a closed launcher can do without it. */
    launcherDialog: { LauncherDialog: new (host: LauncherHost, onActivity: ActivityListener) => LauncherView };
  }
}
