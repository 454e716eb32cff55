// An HTML artifact shows in a sandboxed frame inside another. One frame alone could navigate itself to any
// address; the outer one's policy forbids that. `sandbox.html` is the same outer frame as a file.
import { trustedHtml } from './trusted-html.js';

export interface SandboxedPage {
  /** The inner frame's document, with its policy first. */
  page: string;
  /** What both frames start with. */
  head: string;
  runs: boolean;
}

/** Without `allow-forms` a page gets no `submit` events. The policy still lets no form go anywhere. */
export const RUNNING = 'allow-scripts allow-forms';

/** The base keeps `#links` inside the page, and the host's address out of it. */
export const headWith = (sources: string): string =>
  `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; frame-src 'none'; form-action 'none'; style-src 'unsafe-inline'; font-src data:; ${sources}"><meta name="referrer" content="no-referrer"><base href="about:srcdoc">`;

/** Cancels clicks on links. It is not a defence, only a convenience: a blocked navigation leaves the browser's error page in the frame. */
const CANCEL_LINKS = `<script>addEventListener('click',e=>/^(#|javascript:)/i.test(e.target.closest?.('a[href]')?.getAttribute('href')??'#')||e.preventDefault())</script>`;

/** Untrusted HTML with its scripts. It gets no image host, since a script can put anything into an address. */
export function runningPage(markup: string): SandboxedPage {
  const head = headWith("script-src 'unsafe-inline' 'unsafe-eval'; img-src data: blob:; media-src data: blob:");
  return { head, page: head + CANCEL_LINKS + markup, runs: true };
}

const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

/** The `srcdoc` of the outer frame. Where scripts are allowed, it answers a message as `sandbox.html` does. */
export function outerDocument({ head, page, runs }: SandboxedPage, title: string): string {
  const answer = runs ? '<script>onmessage=e=>e.source==parent&&e.ports[0]?.postMessage(0)</script>' : '';
  const frame = `<iframe sandbox="${runs ? RUNNING : ''}" title=${quoted(title)} srcdoc=${quoted(page)} width="100%" height="100%" frameborder="0" align="left"></iframe>`;
  // Only attributes size the frame, since the host's policy may forbid inline styles.
  return trustedHtml(
    `${head}${answer}<body marginwidth="0" marginheight="0"><svg width="100%" height="100vh" display="block"><foreignObject width="100%" height="100%">${frame}</foreignObject></svg>`,
  );
}
