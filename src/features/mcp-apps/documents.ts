// An app runs in a sandboxed frame inside another, whose policy keeps the inner one from navigating away.
// Neither has an origin. The outer one holds only our code, and relays messages over a port.

export const SANDBOX = 'allow-scripts allow-forms';

/** What `WATCHER` reports. The app cannot forge these, since it never gets that port. */
export type Sign = 'press' | 'escape' | 'left';

/** It hands the page a port. The app's messages go there as JSON, so one that is costly to read costs only the app. */
const RELAY = `{
  const { port1: page, port2 } = new MessageChannel();
  let watcher;
  onmessage = ({ source, data, ports }) => {
    if (source !== frames[0]) return;
    if (watcher) page.postMessage(JSON.stringify(data) ?? '');
    else (watcher = ports[0]).onmessage = ({ data: sign }) => page.postMessage({ sign });
  };
  page.onmessage = ({ data }) => frames[0].postMessage(JSON.parse(data), '*');
  parent.postMessage({}, '*', [port2]);
}`;

/** Runs before the app. A blocked navigation would end it, so forms stay where they are and links become requests. */
const WATCHER = `{
  const { port1, port2 } = new MessageChannel();
  const report = port1.postMessage.bind(port1);
  parent.postMessage(null, '*', [port2]);
  addEventListener('pointerup', (event) => event.isTrusted && report('press'), true);
  addEventListener('keydown', ({ isTrusted, key }) => isTrusted && (key === 'Enter' || key === ' ') && report('press'), true);
  addEventListener('keydown', (event) => event.key === 'Escape' && !event.defaultPrevented && report('escape'));
  addEventListener('pagehide', (event) => event.persisted || report('left'));
  addEventListener('submit', (event) => event.target.method === 'dialog' || event.preventDefault());
  addEventListener('click', (event) => {
    const url = event.composedPath().find((node) => node.matches?.('a[href]'))?.getAttribute('href') ?? '#';
    if (event.defaultPrevented || /^(#|javascript:)/i.test(url)) return;
    event.preventDefault();
    parent.postMessage({ jsonrpc: '2.0', method: 'ui/open-link', params: { url } }, '*');
  });
}`;

/** An app that focuses a field as it starts would take the keys of someone who is typing in the page. */
const WITHOUT_FOCUS_THEFT = `for (const owner of [HTMLElement.prototype, SVGElement.prototype, window]) {
  const { focus } = owner;
  owner.focus = function (options) {
    if (document.hasFocus() || navigator.userActivation?.isActive) focus.call(this, options);
  };
}`;

/**
 * No policy covers WebRTC in Chromium, so this removes it, and the frames in which a script would find it again.
 * It is an obstacle and no seal: a frame in a shadow root that the parser made or that was cloned goes unseen.
 */
const WITHOUT_WEBRTC = `{
  delete window.RTCPeerConnection;
  delete window.webkitRTCPeerConnection;
  const unbound = (method) => Function.call.bind(method);
  const [remove, attach] = [Element.prototype.remove, Element.prototype.attachShadow].map(unbound);
  const [Observer, observe] = [MutationObserver, unbound(MutationObserver.prototype.observe)];
  const watch = (root, find) => {
    const sweep = () => {
      for (let frame; (frame = find(root, 'iframe[srcdoc], iframe[src]:not([src^="http" i]), frame')); ) remove(frame);
    };
    observe(new Observer(sweep), root, { __proto__: null, subtree: true, childList: true, attributes: true });
    return root;
  };
  const findInFragment = unbound(DocumentFragment.prototype.querySelector);
  watch(document, unbound(Document.prototype.querySelector));
  Element.prototype.attachShadow = function (options) {
    return watch(attach(this, options), findInFragment);
  };
}`;

const OUTER_STYLE = ':root{color-scheme:light dark}iframe{position:fixed;inset:0;width:100%;height:100%;border:0}';

const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

/** The outer frame's document, with the app's inside it. The base keeps the page's address from both. */
export function outerDocument(markup: string, policy: string, title: string): string {
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content=${quoted(policy)}><meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer"><base href="about:srcdoc">`;
  const inner = `${head}<script>${WATCHER}${WITHOUT_FOCUS_THEFT}${WITHOUT_WEBRTC}</script>${markup}`;
  return `${head}<style>${OUTER_STYLE}</style><script>${RELAY}</script><iframe sandbox="${SANDBOX}" title=${quoted(title)} srcdoc=${quoted(inner)}></iframe>`;
}
