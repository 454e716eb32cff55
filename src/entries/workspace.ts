import { Workspace } from '../elements/agent-chat/workspace.js';
import artifacts from '../features/artifacts/panel.js';
import history from '../features/history/panel.js';
import sources from '../features/sources/panel.js';
import type { Feature } from '../toolkit/core.js';

/** The layout of `agent-chat` with its panels. A panel only names its element, which the lazy entry loads on need. */
export default {
  services: { workspace: { Workspace } },
  panels: { ...artifacts.panels, ...history.panels, ...sources.panels },
} satisfies Feature;
