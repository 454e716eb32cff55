// The window in which the user signs in. The authorization server sends it back to a page of this origin.

/** Only pages of one origin share a channel. The name also starts each `state`, so that a page knows its own. */
const CHANNEL = 'agent-ui-elements.sign-in';
const POLL_MS = 100;

export const newState = (): string => `${CHANNEL}.${crypto.getRandomValues(new Uint32Array(4)).join('-')}`;

/** A code or a password must not cross a network in the clear, and a `javascript:` address would run as this page. */
export const isSecure = ({ protocol, hostname }: URL): boolean =>
  protocol === 'https:' || (protocol === 'http:' && /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(hostname));

/** Opens an empty window. That must happen during the user's press, before its address is known. */
export function openWindow(): Window | null {
  const popup = open('', '_blank', 'popup,width=520,height=700');
  // The pages that it goes to must not be able to steer this one.
  if (popup) popup.opener = null;
  return popup;
}

/** The query with which the window came back, once that has this `state`. */
export function callbackIn(popup: Window, state: string, signal: AbortSignal): Promise<URLSearchParams> {
  signal.throwIfAborted();
  const channel = new BroadcastChannel(CHANNEL);
  let timer: ReturnType<typeof setInterval>;
  return new Promise<URLSearchParams>((resolve, reject) => {
    const check = (query: unknown): void => {
      const params = new URLSearchParams(String(query));
      if (params.get('state') === state) resolve(params);
    };
    channel.onmessage = ({ data }) => check(data);
    // A window that looks closed may only have been cut off by its server's opener policy, so the wait goes on.
    timer = setInterval(() => {
      try {
        check(popup.location.search);
      } catch {
        // It is still at another origin.
      }
    }, POLL_MS);
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  }).finally(() => {
    clearInterval(timer);
    channel.close();
  });
}

/** If this page is such a window, it hands its query over and closes. Its opener may have no way to read it. */
export function reportCallback(): void {
  const { search } = location;
  if (!new URLSearchParams(search).get('state')?.startsWith(CHANNEL)) return;
  new BroadcastChannel(CHANNEL).postMessage(search);
  history.replaceState(null, '', location.pathname);
  close();
}
