import type { ReactiveControllerHost } from 'lit';

/** A signal that aborts when an element next leaves the page. */
export function untilDisconnected(host: ReactiveControllerHost): AbortSignal {
  const connection = new AbortController();
  const controller = {
    hostDisconnected(): void {
      connection.abort();
      host.removeController(controller);
    },
  };
  host.addController(controller);
  return connection.signal;
}
