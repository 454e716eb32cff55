import type { CSSResult, CSSResultGroup, LitElement } from 'lit';
import { ownStyles } from '../element/define.js';

function sheetsOf(styles: CSSResultGroup | undefined): CSSStyleSheet[] {
  if (Array.isArray(styles)) return styles.flatMap(sheetsOf);
  return styles ? [(styles as CSSResult).styleSheet ?? (styles as CSSStyleSheet)] : [];
}

/** The styles that a subclass has listed after the library's. They win ties, so they have to stay last. */
function subclassStylesOf(host: Element): CSSResultGroup {
  const { elementStyles = [] } = host.constructor as Partial<typeof LitElement>;
  return elementStyles.slice(elementStyles.findLastIndex((style) => ownStyles.has(style)) + 1);
}

/** Adds the styles of something that was loaded later to an element, once, before those that are named. */
export function adoptStyles(host: Element, styles: CSSResultGroup | undefined, before = subclassStylesOf(host)): void {
  const root = ((host as LitElement).renderRoot ?? host.shadowRoot) as Partial<ShadowRoot> | null;
  const adopted = [...(root?.adoptedStyleSheets ?? [])];
  const added = sheetsOf(styles).filter((sheet) => !adopted.includes(sheet));
  if (!root || !added.length) return;
  const index = adopted.indexOf(sheetsOf(before)[0] as CSSStyleSheet);
  adopted.splice(index < 0 ? adopted.length : index, 0, ...added);
  root.adoptedStyleSheets = adopted;
}
