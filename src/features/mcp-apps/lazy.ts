import type { Feature } from '../../toolkit/core.js';

const loadView = (): Promise<typeof import('./app-view.js')> => import('./app-view.js');

/** One view draws the app of a tool call, and the activity in which AG-UI's middleware sends one. */
export default { services: { mcpApp: loadView }, dataViews: { 'mcp-apps': loadView } } satisfies Feature;
