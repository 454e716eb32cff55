import type { LitElement } from 'lit';

declare module '../../core/registry/registry.js' {
  interface Extensions {
    /** By tag: a module that defines the element. It is loaded when that tag first appears. */
    elements: Record<string, object>;
  }
}

/** The styles of the elements that were defined here, as against those that a page's subclass adds. */
export const ownStyles = new WeakSet<object>();

/** Registers an element once. A page may load the bundle twice, and a server has no registry. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
  for (const style of (element as typeof LitElement).elementStyles ?? []) ownStyles.add(style);
}
