// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `agent-thread-list`. */
export const THREADS_PARTS = [
  'new',
  'search',
  'thread',
  'notice',
].map((name) => `${name}:threads-${name}`).join();
