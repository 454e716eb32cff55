// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `task-panel`. */
export const TASK_PARTS = [
  'base',
  'head',
  'progress',
  'step',
  'call',
  'action',
].map((name) => `${name}:task-${name}`).join();
