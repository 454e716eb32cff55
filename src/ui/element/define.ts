import { autoloadElements } from './autoload.js';

/** Registers an element once. A page may load the bundle twice, and a server has no registry. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
  // From here on the page has the library, so the elements that features register can load.
  autoloadElements();
}
