// A loader whose load a test lets through, or fails.

export function gated(loader) {
  let ends;
  let gate;
  const close = () => (gate = new Promise((resolve, reject) => (ends = { resolve, reject }))).catch(() => undefined);
  close();
  const state = {
    loads: 0,
    loader: () => (state.loads++, gate.then(loader)),
    release: () => ends.resolve(),
    /** Fails the load that is waiting. The next one waits again. */
    fail() {
      ends.reject(new Error('offline'));
      close();
    },
  };
  return state;
}
