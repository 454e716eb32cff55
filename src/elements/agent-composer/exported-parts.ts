// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `agent-composer`. */
export const COMPOSER_PARTS = [
  'base',
  'notice',
  'attachment',
  'model',
  'meter',
  'field',
  'button',
].map((name) => `${name}:composer-${name}`).join();
