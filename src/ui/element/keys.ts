/** What browsers report for a key that an input method has taken. */
const IME_KEY_CODE = 229;

type KeyHandler = (event: KeyboardEvent) => void;

/** Safari ends the composition first, so only the key code shows that an Enter confirmed it. */
export function isImeKey(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

export const isField = (target: unknown): target is HTMLElement =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input,textarea,select'));

/** A held Enter presses a button over and over, and then whichever button or form gets focus next. */
export function dropRepeatPress(event: KeyboardEvent): void {
  const [target] = event.composedPath();
  if (event.repeat && event.key === 'Enter' && target instanceof Element && target.matches('button, form input'))
    event.preventDefault();
}

/** Acts on an Escape that nothing inside has taken, and takes it, so that a dialog around the chat stays open. */
export function onEscape(action: () => unknown): KeyHandler {
  return (event) => {
    if (event.key !== 'Escape' || event.defaultPrevented || isImeKey(event)) return;
    event.preventDefault();
    action();
  };
}

/** Acts on the Enter that sends a text area's message. */
export function onSendKey(send: () => void): KeyHandler {
  return (event) => {
    if (event.key !== 'Enter' || isImeKey(event) || event.shiftKey) return;
    // A touch keyboard has no Shift+Enter, so there Enter is the way to a new line.
    if (matchMedia('(pointer: coarse)').matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) send();
  };
}

/** Ctrl+F or Cmd+F, also on a keyboard with no Latin letters, unless something has taken it. */
export function isFindKey({ key, code, ctrlKey, metaKey, shiftKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  const isF = /^[a-z]$/i.test(key) ? /f/i.test(key) : code === 'KeyF';
  // On a Mac, Ctrl+F moves the caret.
  return (
    isF && (/Mac/.test(navigator.platform) ? metaKey : ctrlKey || metaKey) && !shiftKey && !altKey && !defaultPrevented
  );
}
