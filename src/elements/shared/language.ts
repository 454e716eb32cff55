const watchers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** The nearest `lang` above an element, looking through shadow roots as HTML does. */
export function inheritedLanguage(element: Element): string {
  const root = element.getRootNode();
  return (
    element.closest('[lang]')?.getAttribute('lang') ?? (root instanceof ShadowRoot ? inheritedLanguage(root.host) : '')
  );
}

/** Calls back when a `lang` that could reach the element changes. Returns the way to stop. */
export function watchLanguage(element: Element, callback: () => void): () => void {
  observer ??= new MutationObserver(() => watchers.forEach((watcher) => watcher()));
  for (let node: Node | undefined = element; node;) {
    const root: Node = node.getRootNode();
    observer.observe(root, { attributeFilter: ['lang'], subtree: true });
    node = root instanceof ShadowRoot ? root.host : undefined;
  }
  watchers.add(callback);
  return () => {
    watchers.delete(callback);
    if (!watchers.size) observer?.disconnect();
  };
}
