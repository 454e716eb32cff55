import type { LitElement } from 'lit';
import { autoloadElements } from './autoload.js';

/** The styles of the elements that were defined here, as against those that a page's subclass adds. */
export const ownStyles = new WeakSet<object>();

/** Registers an element once. A page may load the bundle twice, and a server has no registry. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
  for (const style of (element as typeof LitElement).elementStyles ?? []) ownStyles.add(style);
  // From here on the page has the library, so the elements that features register can load.
  autoloadElements();
}
