// What a page with no bundler needs to write a feature. The lazy entry and the one file both offer it.
export { css, html, nothing } from 'lit';
export { register } from '../core/registry/registry.js';

/** Gives all that `agent-ui-elements/extend` exports, for the copy of the library that this page has. */
export const loadToolkit = (): Promise<typeof import('./extend.js')> => import('./extend.js');
