const channel = new MessageChannel();

/** Waits for a new task. Nested timers would be clamped to 4 ms. */
export function macrotask(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve();
    channel.port2.postMessage(null);
  });
}

/** Waits until the browser has drawn a frame. */
export async function realFrame(): Promise<void> {
  await new Promise(requestAnimationFrame);
  await macrotask();
}

/** Replaces `requestAnimationFrame`, so that a subject cannot save work by skipping steps. Returns the flush. */
export function shimFrames(): () => void {
  const callbacks = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void callbacks.delete(id);
  return () => {
    for (const id of [...callbacks.keys()]) {
      const callback = callbacks.get(id);
      callbacks.delete(id);
      callback?.(performance.now());
    }
  };
}
