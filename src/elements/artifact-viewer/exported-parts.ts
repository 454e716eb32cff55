// Made from the element's `@csspart` tags by `npm run manifest`. Do not edit.

/** The `exportparts` of a nested `artifact-viewer`. */
export const PANEL_PARTS = [
  'tabs',
  'tree',
  'head',
  'notice',
  'body',
  'editor',
].map((name) => `${name}:panel-${name}`).join();
