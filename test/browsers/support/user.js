// What a user does with a page, for engines that have no locators.
import { poll } from './poll.js';

/** Runs in the page: the visible elements that match, through every shadow root. */
function findAll(selector, text = '', root = document) {
  const textOf = (node) => node.data ?? [...(node.shadowRoot ?? node).childNodes].map(textOf).join('');
  const within = (scope) =>
    [...scope.querySelectorAll('*')].flatMap((element) => [
      element,
      ...(element.shadowRoot ? within(element.shadowRoot) : []),
    ]);
  return within(root).filter(
    (element) =>
      element.matches(selector) &&
      element.getClientRects().length &&
      `${element.ariaLabel ?? ''} ${textOf(element)}`.includes(text),
  );
}

export function userOf(engine) {
  /** Calls a function in the page with `findAll`, the chat and the arguments. */
  const run = (action, ...args) =>
    engine.evaluate(
      `(() => { const __name = (value) => value; return (${action})({ findAll: ${findAll}, chat: document.querySelector('agent-chat') }, ...${JSON.stringify(args)}); })()`,
    );
  const until = (condition, ...args) => poll(() => run(condition, ...args), `${condition} with ${args}`, 40_000);
  const sees = (selector, text = '') => until(({ findAll }, ...wanted) => findAll(...wanted).length, selector, text);
  const statusIs = (status) => until(({ chat }, wanted) => chat.status === wanted, status);

  async function click(selector, text = '') {
    // Only what has stood still for a few frames, and is enabled, can be hit.
    const centre = async ({ findAll }, ...wanted) => {
      const element = findAll(...wanted).at(-1);
      if (!element?.matches(':enabled:not([aria-disabled=true])')) return false;
      element.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = element.getBoundingClientRect();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return element.getBoundingClientRect().y === y && [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    await engine.click(await until(centre, selector, text));
  }

  async function say(message) {
    // The composer moves once the stored conversation turns out to be empty.
    await until(({ chat }) => chat.threads && !chat.threads.opening);
    await click('textarea');
    await engine.type(message);
    await engine.press('Enter');
  }

  /** Opens a page, and collects its errors and breaches of policy in `window.faults`. */
  async function open(url) {
    await engine.goto(url);
    await run(() => {
      window.faults = [];
      const note = (event) => window.faults.push(String(event.message ?? event.reason ?? event.violatedDirective));
      for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) addEventListener(type, note);
    });
  }

  return { run, until, sees, statusIs, click, say, open };
}
