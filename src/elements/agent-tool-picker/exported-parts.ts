// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `agent-tool-picker`. */
export const PICKER_PARTS = [
  'group',
  'tool',
  'parameters',
].map((name) => `${name}:picker-${name}`).join();
