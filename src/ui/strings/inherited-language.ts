/** The nearest `lang` above an element, looking through shadow roots as HTML does. */
export function inheritedLanguage(element: Element): string {
  const root = element.getRootNode();
  return (
    element.closest('[lang]')?.getAttribute('lang') ?? (root instanceof ShadowRoot ? inheritedLanguage(root.host) : '')
  );
}
