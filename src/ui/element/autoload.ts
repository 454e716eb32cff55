// Loads each registered element when its tag appears in the page, in any open shadow root too.
import { render } from 'lit';
import { onRegistryChange } from '../../core/registry/changes.js';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { registered } from '../../core/registry/registry.js';
import { earlyStrings } from '../strings/early-strings.js';
import { loadFailure } from '../views/when-loaded.js';

/** The elements that wait for their code, each with its notice once that has failed to load. */
const waiting = new Map<Element, HTMLElement | undefined>();
/** The page's own tags that were not defined when they were met. They may yet bring shadow roots. */
const awaitedTags = new Set<string>();
let observer: MutationObserver | undefined;
let unsubscribe: (() => void) | undefined;
let knownTags = 0;
let isScanDue = false;

function visit(element: Element): void {
  const { localName: tag, shadowRoot } = element;
  if (shadowRoot) watch(shadowRoot);
  if (!tag.includes('-') || customElements.get(tag)) return;
  if (registered('elements').has(tag) && !waiting.has(element)) waiting.set(element, undefined);
  if (awaitedTags.has(tag)) return;
  awaitedTags.add(tag);
  // Some SVG tags have a hyphen too, and are refused.
  customElements.whenDefined(tag).then(scanSoon, () => undefined);
}

function watch(root: Document | ShadowRoot): void {
  observer?.observe(root, { childList: true, subtree: true });
  root.querySelectorAll('*').forEach(visit);
}

function handleMutations(records: MutationRecord[]): void {
  for (const { addedNodes } of records) {
    for (const node of addedNodes) if (node instanceof Element) [node, ...node.querySelectorAll('*')].forEach(visit);
  }
  loadWaiting();
}

function scanSoon(): void {
  if (isScanDue) return;
  isScanDue = true;
  queueMicrotask(() => {
    isScanDue = false;
    watch(document);
    loadWaiting();
  });
}

function loadWaiting(): void {
  for (const [element, notice] of waiting) {
    const loadable = registered('elements').get(element.localName);
    if (!loadable || !element.isConnected || customElements.get(element.localName)) {
      notice?.remove();
      waiting.delete(element);
    } else if (!prefetch(loadable) && hasFailed(loadable) && !notice) {
      const added = element.appendChild(document.createElement('div'));
      // No style of the library's has loaded.
      added.style.cssText = 'padding:16px;font:14px system-ui;text-align:center';
      render(loadFailure(loadable, earlyStrings(element)), added);
      waiting.set(element, added);
    }
  }
}

function update(): void {
  const { size } = registered('elements');
  if (size > knownTags) {
    observer ??= new MutationObserver(handleMutations);
    scanSoon();
  }
  knownTags = size;
  loadWaiting();
}

/** Starts to watch the page as soon as any element is registered. Calling it again does no harm. */
export function autoloadElements(): void {
  if (!globalThis.customElements || !globalThis.MutationObserver) return;
  unsubscribe ??= onRegistryChange(update);
  update();
}
