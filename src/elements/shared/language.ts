import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { type Translate, translatorFor } from '../../design/strings.js';

const watchers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** The nearest `lang` above an element, looking through shadow roots as HTML does. */
function inheritedLanguage(element: Element): string {
  const root = element.getRootNode();
  return (
    element.closest('[lang]')?.getAttribute('lang') ?? (root instanceof ShadowRoot ? inheritedLanguage(root.host) : '')
  );
}

/** Calls back when a `lang` that could reach the element changes. Returns the way to stop. */
function watchLanguage(element: Element, callback: () => void): () => void {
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

/** Gives its host the strings of the language that it inherits, and redraws it when that changes. */
export class LanguageController implements ReactiveController {
  t: Translate = translatorFor('');
  #unwatch?: () => void;

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#unwatch = watchLanguage(this.host, this.#refresh);
    this.#refresh();
  }

  hostDisconnected(): void {
    this.#unwatch?.();
  }

  readonly #refresh = (): void => {
    const t = translatorFor(inheritedLanguage(this.host));
    if (t === this.t) return;
    this.t = t;
    this.host.requestUpdate();
  };
}
