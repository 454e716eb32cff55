// The entry `agent-ui-elements/extend`: `register`, and the toolkit that the library's own features are built with.
export * from '../toolkit/content.js';
export * from '../toolkit/core.js';
export * from '../toolkit/history.js';
export * from '../toolkit/messages.js';
export * from '../toolkit/protocols.js';
export * from '../toolkit/tools.js';
export * from '../toolkit/ui.js';
