// Counts what a page has left running. It is a script for the page, to run before any other.
export const CENSUS = `{
  const live = new Map();
  const note = (key, kind) => live.set(key, kind + ' ' + new Error().stack.split('\\n').slice(3, 5).join(''));
  window.census = () => [...live.values()];

  const { setTimeout: later, setInterval: every, clearTimeout: clear, requestAnimationFrame: frame } = window;
  window.pause = (delay) => new Promise((resolve) => later(resolve, delay));
  window.setTimeout = (callback, delay, ...args) => {
    const id = later(() => (live.delete(id), callback(...args)), delay);
    return note(id, 'timer of ' + delay), id;
  };
  window.setInterval = (...args) => {
    const id = every(...args);
    return note(id, 'interval'), id;
  };
  window.clearTimeout = window.clearInterval = (id) => (live.delete(id), clear(id));
  window.requestAnimationFrame = (callback) => {
    const id = frame((time) => (live.delete('frame' + id), callback(time)));
    return note('frame' + id, 'frame'), id;
  };
  const { cancelAnimationFrame: cancel } = window;
  window.cancelAnimationFrame = (id) => (live.delete('frame' + id), cancel(id));

  for (const name of ['BroadcastChannel', 'WebSocket']) {
    window[name] = class extends window[name] {
      constructor(...args) { super(...args); note(this, name); }
      close(...args) { live.delete(this); super.close(...args); }
    };
  }
  for (const name of ['ResizeObserver', 'IntersectionObserver', 'MutationObserver']) {
    window[name] = class extends window[name] {
      #targets = new Set();
      observe(target, options) { super.observe(target, options); if (super.unobserve) this.#targets.add(target); note(this, name); }
      unobserve(target) { super.unobserve(target); this.#targets.delete(target); this.#targets.size || live.delete(this); }
      disconnect() { this.#targets.clear(); live.delete(this); super.disconnect(); }
    };
  }
}`;

/** The types of the listeners on the window and the document, as the browser itself knows them. */
export async function pageListeners(page) {
  const devtools = await page.context().newCDPSession(page);
  const types = [];
  for (const expression of ['window', 'document']) {
    const { result } = await devtools.send('Runtime.evaluate', { expression });
    const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    types.push(...listeners.map(({ type }) => `${expression} ${type}`));
  }
  await devtools.detach();
  return types.sort();
}
