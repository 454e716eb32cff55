// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `tool-call-card`. */
export const TOOL_PARTS = [
  'base',
  'head',
  'progress',
  'attachments',
  'body',
  'input',
  'terminal',
  'file',
  'results',
  'buttons',
].map((name) => `${name}:tool-${name}`).join();
