// A chat with a list of conversations, and what a reader does there.
import { button, deep, deepFocus, drawn, eventually } from './dom.js';
import { assistant, click, mount, textsOf, transcript } from './page.js';

export const asked = (text) => ({ id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text }] });

/** A conversation whose id is its title. A string among the parts is Markdown. */
export const thread = (title, ...parts) => ({
  ...transcript(asked('Hello'), assistant(parts.map((text) => (text.type ? text : { type: 'text', text })))),
  id: title,
  title,
});

/** `entries` are conversations, alone or with their dates. */
export async function listed(entries, attributes = '', width = 1140) {
  const { session: chat } = await mount(
    `<agent-chat src="/agent" persist persist-key="${crypto.randomUUID()}" ${attributes} style="height: 560px; width: ${width}px"></agent-chat>`,
  );
  await chat.threads.opening;
  for (const entry of entries) await chat.threads.import(...[entry].flat());
  await drawn();
  return { chat, list: deep(chat, 'agent-thread-list') };
}

/** The headings and the names, from the top. */
export const outline = (root) => textsOf(root, '[part=group], [part=thread] bdi');

export const focusIs = (name) =>
  eventually(() => (deepFocus().ariaLabel ?? (deepFocus().title || deepFocus().textContent)) === name, name);

export async function choose(root, name, action) {
  await click(await button(root, `Options for ${name}`));
  await click(await button(root, action));
}

/** Resolves when the search has ended. */
export async function searchFor(root, value) {
  Object.assign(deep(root, 'input[part=search]'), { value }).dispatchEvent(new InputEvent('input'));
  await drawn();
  await eventually(() => !deep(root, 'progress'));
}
