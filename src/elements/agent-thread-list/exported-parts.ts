// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `agent-thread-list`. */
export const THREADS_PARTS = [
  'new',
  'search',
  'group',
  'thread',
  'snippet',
  'match',
  'problem',
  'notice',
].map((name) => `${name}:threads-${name}`).join();
