import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { onRegistryChange } from '../../core/registry/changes.js';
import { inheritedLanguage } from './inherited-language.js';
import { type Strings, type Translate, translatorFor, withStrings } from './strings.js';

const controllers = new WeakMap<Element, LanguageController>();
const languageWatchers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** Out here, since a closure inside `watchLanguage` would keep its first caller's element alive. */
const tellWatchers = (): void => languageWatchers.forEach((watcher) => watcher());

/** Calls back when a `lang` that could reach the element changes, or a table may have. Returns the way to stop. */
function watchLanguage(element: Element, callback: () => void): () => void {
  observer ??= new MutationObserver(tellWatchers);
  for (let node: Node | undefined = element; node;) {
    const root: Node = node.getRootNode();
    observer.observe(root, { attributeFilter: ['lang'], subtree: true });
    node = root instanceof ShadowRoot ? root.host : undefined;
  }
  languageWatchers.add(callback);
  const unsubscribe = onRegistryChange(callback);
  return () => {
    unsubscribe();
    languageWatchers.delete(callback);
    if (!languageWatchers.size) observer?.disconnect();
  };
}

interface HasStrings {
  readonly strings?: Partial<Strings>;
}

/**
 * Gives its host its strings, and redraws it when they change. The host's own come first, then its session's, then
 * its language's. An element that is a part of another speaks as that one does.
 */
export class LanguageController implements ReactiveController {
  t: Translate = translatorFor('');
  #base?: Translate;
  #overrides?: string;
  #whole?: LanguageController;
  #unwatch?: () => void;
  readonly #parts = new Set<LanguageController>();

  constructor(
    private readonly host: ReactiveControllerHost & Element & HasStrings,
    private readonly getSession?: () => HasStrings | undefined,
  ) {
    host.addController(this);
    controllers.set(host, this);
  }

  hostConnected(): void {
    this.#whole = controllers.get((this.host.getRootNode() as ShadowRoot).host);
    if (this.#whole) this.#whole.#parts.add(this);
    this.#unwatch = watchLanguage(this.host, () => this.hostUpdate());
    this.hostUpdate();
  }

  hostDisconnected(): void {
    if (this.#whole) this.#whole.#parts.delete(this);
    this.#unwatch?.();
  }

  hostUpdate(): void {
    const { host } = this;
    const inherited = !host.closest('[lang]') && this.#whole?.t;
    const base = inherited || translatorFor(inheritedLanguage(host));
    const tables = [!inherited && this.getSession?.()?.strings, host.strings].filter((table) => !!table);
    // A framework makes an equal object for each render.
    const overrides = JSON.stringify(tables);
    if (base === this.#base && overrides === this.#overrides) return;
    this.#base = base;
    this.#overrides = overrides;
    this.t = tables.reduce((next, table) => withStrings(next, table), base);
    host.requestUpdate();
    for (const part of this.#parts) part.hostUpdate();
  }
}
