// A user with no mouse, for the end-to-end tests.
import assert from 'node:assert/strict';

const MAX_TABS = 80;

/** Text, since the compiler's helpers do not exist in the page. Gives nothing if focus is on nothing that shows. */
const FOCUSED = `new Promise((resolve) => requestAnimationFrame(() => {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  if (element === document.body || !element?.checkVisibility()) return resolve();
  const name = element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent;
  resolve(element.getRootNode().host?.localName + ' ' + element.localName + ': ' + name.replace(/\\s+/g, ' ').trim().slice(0, 80));
}))`;

/** Each key fails the test if it loses focus. A place reads like `task-panel button: Cancel task`. */
export function keyboardOf(page) {
  const place = async (after = 'waiting') =>
    (await page.evaluate(FOCUSED)) ?? assert.fail(`Focus was lost by ${after}`);
  const press = async (key) => (await page.keyboard.press(key), place(key));
  const isAt = async (wanted) => assert.match(await place(), wanted);
  const walk = (key) => async (wanted) => {
    const passed = [];
    while (passed.length < MAX_TABS) {
      await page.keyboard.press(key);
      passed.push(await place(`${key} on the way to ${wanted}, after:\n${passed.join('\n')}`));
      if (wanted.test(passed.at(-1))) return;
    }
    assert.fail(`${wanted} is not among:\n${passed.join('\n')}`);
  };
  return { press, isAt, forwardTo: walk('Tab'), backTo: walk('Shift+Tab'), type: (text) => page.keyboard.type(text) };
}
