import type { StorageLocation } from './location.js';

export interface PageListeners {
  /** The user is back at this page, or the network is. */
  onWake(): void;
  /** The host's store says that a conversation changed. */
  onChange(id?: string): void;
  onHide(): void;
  /** The page has come back from the back-forward cache, and has heard nothing meanwhile. */
  onReturn(): void;
}

/** Listens for the moments at which a page may be behind storage, or ahead of it. Returns the way to stop. */
export function watchPage(location: StorageLocation, listeners: PageListeners): () => void {
  const watch = new AbortController();
  const { signal } = watch;
  const on = (type: string, listener: (event: Event) => unknown): void =>
    globalThis.addEventListener?.(type, listener, { signal });
  on('pagehide', listeners.onHide);
  on('pageshow', (event) => (event as PageTransitionEvent).persisted && listeners.onReturn());
  if (location.isShared)
    for (const type of ['focus', 'online', 'visibilitychange'])
      on(type, () => globalThis.document?.hidden || listeners.onWake());
  const unsubscribe = location.storage.subscribe?.((id) => signal.aborted || listeners.onChange(id));
  return () => {
    watch.abort();
    // A host in plain JavaScript may give nothing.
    if (typeof unsubscribe === 'function') unsubscribe();
  };
}
