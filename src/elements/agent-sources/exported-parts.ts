// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `agent-sources`. */
export const SIDEBAR_PARTS = [
  'list',
  'source',
  'empty',
].map((name) => `${name}:sidebar-${name}`).join();
