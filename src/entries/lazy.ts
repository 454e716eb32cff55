// The entry `agent-ui-elements/lazy`: the same elements, each loaded when the page first uses it.
import { start } from './lazy/start.js';

export * from './lazy/api.js';
export type * from './index.js';

start(
  () => import('./lazy/session-stage.js'),
  () => import('./lazy/content-stage.js'),
  [() => import('./lazy/markdown-stage.js')],
);
