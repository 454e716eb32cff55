// The entry of `dist/agent-ui-elements.lazy.js`: the lazy entry, with every extra ready to load too.
import { start } from './lazy/start.js';

export * from './lazy/api.js';

start(
  () => import('./lazy/script-session-stage.js'),
  () => import('./lazy/script-content-stage.js'),
);
