import type { CSSResult, CSSResultGroup } from 'lit';

export function sheetsOf(styles: CSSResultGroup | undefined): CSSStyleSheet[] {
  if (Array.isArray(styles)) return styles.flatMap(sheetsOf);
  return styles ? [(styles as CSSResult).styleSheet ?? (styles as CSSStyleSheet)] : [];
}

/** Adds the styles of something that was loaded later to a shadow root, once. By default they come last. */
export function adoptStyles(root: ShadowRoot | null, styles: CSSResultGroup | undefined, index = Infinity): void {
  const adopted = [...(root?.adoptedStyleSheets ?? [])];
  const added = sheetsOf(styles).filter((sheet) => !adopted.includes(sheet));
  if (root && added.length) root.adoptedStyleSheets = [...adopted.slice(0, index), ...added, ...adopted.slice(index)];
}
