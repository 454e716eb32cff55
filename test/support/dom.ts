// Looking at elements as a user does, through their shadow roots.
import { waitUntil } from '@open-wc/testing';

export function deepAll(root, selector) {
  const scopes = [root.shadowRoot, root].filter(Boolean);
  return scopes.flatMap((scope) =>
    [...scope.querySelectorAll('*')].flatMap((element) => [
      ...(element.matches(selector) ? [element] : []),
      ...(element.shadowRoot ? deepAll(element.shadowRoot, selector) : []),
    ]),
  );
}

export const deep = (root, selector) => deepAll(root, selector)[0];

export function deepText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.localName === 'style' || node.hidden || node.ariaLive) return '';
  const children =
    node.localName === 'slot' ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
  return [...children].map(deepText).join('');
}

export const shows = (root, text) => waitUntil(() => deepText(root).includes(text), `"${text}" never showed`, WAIT);

export const buttonsNamed = (root, name) =>
  deepAll(root, 'button').filter((button) => (button.ariaLabel ?? button.textContent.trim()) === name);

const WAIT = { timeout: 10_000, interval: 10 };

/** Waits for a condition, and gives its value. */
export async function eventually(get, what = String(get)) {
  await waitUntil(get, `never true: ${what}`, WAIT);
  return get();
}

export const button = (root, name) => eventually(() => buttonsNamed(root, name).at(-1), `a button "${name}"`);

/** After this, every view has drawn what its store holds. */
export const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export function deepFocus(root = document) {
  const active = root.activeElement;
  return active?.shadowRoot?.activeElement ? deepFocus(active.shadowRoot) : active;
}

/** The texts that are copied while `act` runs. */
export async function copied(act) {
  const texts = [];
  navigator.clipboard.writeText = async (text) => void texts.push(text);
  await act();
  delete navigator.clipboard.writeText;
  return texts;
}

/** The files that are saved while `act` runs. */
export async function saved(act) {
  const files = [];
  HTMLAnchorElement.prototype.click = function () {
    files.push({ name: this.download, url: this.href });
  };
  await act();
  delete HTMLAnchorElement.prototype.click;
  return Promise.all(files.map(async ({ name, url }) => ({ name, text: await (await fetch(url)).text() })));
}
