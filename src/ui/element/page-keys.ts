// To the page, a key in a shadow root comes from its host. So a site's shortcuts cannot see that the user is in a field,
// and a dialog that listens in the capture phase closes before anything of ours can take an Escape.
import type { LitElement } from 'lit';
import { ownHostOf } from '../renderers/portal.js';
import { untilDisconnected } from './connection-signal.js';
import { isField, isImeKey } from './keys.js';
import { showToFocusTraps } from './tab-stops.js';

/** What says which key it was, and what it says when that is not known. */
const UNKNOWN_KEY = { key: 'Unidentified', code: '', keyCode: 0, which: 0 };
const CLOSED_BY_BROWSER = 'dialog:modal, :popover-open:not([popover=manual])';

/** Whether the key is for the field that it was pressed in. AltGr and a Mac's Option type characters. */
function isTyping(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isShortcut =
    /^(Escape|Tab|Shift|Control|Meta|Alt|F\d+)$/.test(key) ||
    ctrlKey ||
    metaKey ||
    (altKey && !/Mac/.test(navigator.platform));
  return isField(event.composedPath()[0]) && (!isShortcut || isImeKey(event) || event.getModifierState('AltGraph'));
}

function stopTyping(event: KeyboardEvent): void {
  // A field that the page has slotted in is the page's own.
  if (event.target === event.currentTarget && isTyping(event)) event.stopPropagation();
}

/** The event cannot be stopped on its way in, so listeners outside our elements are not told which key it is. */
function hideKey(event: KeyboardEvent, outermost: Element): void {
  const path: unknown[] = event.composedPath();
  for (const [name, unknown] of Object.entries(UNKNOWN_KEY)) {
    const value = event[name as 'key'];
    Object.defineProperty(event, name, {
      configurable: true,
      get: () => (path.indexOf(event.currentTarget) > path.indexOf(outermost) ? unknown : value),
    });
  }
}

/** Dispatches a copy that stays in the target's shadow root. If anything there takes it, the page hears nothing. */
function offer(event: KeyboardEvent, target: Element): void {
  // In Firefox, a `KeyboardEvent` always leaves its shadow root.
  const copy = Object.assign(new Event(event.type, { bubbles: true, cancelable: true }), { key: event.key });
  let hasPassed = false;
  const root = target.getRootNode() as ShadowRoot;
  root.addEventListener(event.type, () => (hasPassed = true), { once: true });
  if (!target.dispatchEvent(copy)) event.preventDefault();
  if (copy.defaultPrevented || !hasPassed || root.querySelector(CLOSED_BY_BROWSER)) event.stopImmediatePropagation();
}

/** A node that an element of ours has drawn, and each element of ours around it, the nearest first. */
function targetsFrom(node: Element): Element[] {
  const host = ownHostOf(node);
  return host ? [node, ...targetsFrom(host)] : [node];
}

function intercept(event: KeyboardEvent, host: Element): void {
  const [first] = event.composedPath();
  const targets = first instanceof Element ? targetsFrom(first) : [];
  if (targets.pop() !== host) return;
  if (isTyping(event)) hideKey(event, host);
  else if (event.type === 'keydown' && event.key === 'Escape' && !isImeKey(event))
    for (const target of targets) if (!event.cancelBubble) offer(event, target);
}

/** Keeps from the page what is typed in an element's fields, an Escape that it takes, and a Tab that stays in it. */
export function keepKeysFromPage(host: LitElement): void {
  // The page sees only the outermost of our elements.
  if (ownHostOf(host)) return;
  showToFocusTraps(host);
  const signal = untilDisconnected(host);
  for (const type of ['keydown', 'keypress', 'keyup'] as const) {
    host.addEventListener(type, stopTyping);
    addEventListener(type, (event) => intercept(event, host), { capture: true, signal });
  }
}
