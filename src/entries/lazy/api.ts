import { load } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';

export { addLanguage } from '../../ui/strings/add-language.js';
export * from '../script-api.js';

/** Loads and defines an element that the page cannot be seen to use: one in a closed shadow root, or not in the page yet. */
export async function loadElement(tag: string): Promise<void> {
  const name = tag.trim().toLowerCase();
  const element = lookup('elements', name);
  if (!element && !customElements.get(name)) throw new TypeError(`There is no element "${tag}".`);
  await load(element);
}
