/** Registers an element once. A page may load the bundle twice, and a server has no registry. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
}
