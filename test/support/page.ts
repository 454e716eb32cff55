// A host page with a session in it, and a user with a real mouse.
import { fixture } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import '../../src/entries/index.js';
import { backend, openReply, reply } from './backend.js';
import { deep, deepAll, deepText, drawn, eventually } from './dom.js';
import { agUi } from './frames.js';

export const CHAT = '<agent-chat src="/agent" style="height: 500px"></agent-chat>';

/** Mounts markup, and gives the first session in it a scripted backend. */
export async function mount(markup, ...replies) {
  const page = await fixture(`<div>${markup}</div>`);
  const session = page.querySelector('agent-session, agent-chat');
  const { fetch, requests } = backend(...replies);
  session.fetch = fetch;
  await drawn();
  return { page, session, requests };
}

/** A session whose run has begun, with the reply still open. */
export async function running(markup = CHAT, ...laterReplies) {
  const live = openReply(...agUi.start);
  const mounted = await mount(markup, live, ...laterReplies);
  const ended = mounted.session.send('Go');
  await eventually(() => mounted.requests.length);
  const write = (...groups) => live.write(...groups.flat());
  const finish = async (frames = agUi.finish) => {
    write(frames);
    live.close();
    await ended;
    await drawn();
  };
  return { ...mounted, live, ended, write, finish };
}

export const answer = (...groups) => reply(...agUi.start, ...groups.flat(), ...agUi.finish);

/** One element with its own data. */
export async function alone(tag, properties) {
  const page = await fixture('<div></div>');
  const element = page.appendChild(Object.assign(document.createElement(tag), properties));
  await drawn();
  return element;
}

export const assistant = (parts, fields = {}) => ({
  id: 'a',
  role: 'assistant',
  status: 'completed',
  parts,
  ...fields,
});

export const transcript = (...messages) => ({ version: 1, id: 'thread', messages, state: {} });

/** The details of the events of one type, as they arrive. */
export function record(target, type, { cancel = false } = {}) {
  const details = [];
  target.addEventListener(type, (event) => {
    details.push(event.detail);
    if (cancel) event.preventDefault();
  });
  return details;
}

export function centreOf(element) {
  element.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

export async function click(element) {
  await sendMouse({ type: 'click', position: centreOf(element) });
  await drawn();
}

/** The runner's mouse cannot count clicks, so this does, and each lands on what is under the pointer by then. */
export async function doubleClick(element) {
  const position = centreOf(element);
  for (const detail of [1, 2]) {
    let target = document.elementFromPoint(...position);
    for (let inner; (inner = target.shadowRoot?.elementFromPoint(...position)) && inner !== target;) target = inner;
    target.dispatchEvent(new MouseEvent('click', { detail, bubbles: true, composed: true, cancelable: true }));
    await drawn();
  }
}

export const fieldOf = (root) => deep(root, 'textarea');

export const textsOf = (root, selector) => deepAll(root, selector).map((element) => deepText(element).trim());

export async function openEverything(root) {
  for (const closed of deepAll(root, 'button[aria-expanded="false"]')) closed.click();
  await drawn();
}
