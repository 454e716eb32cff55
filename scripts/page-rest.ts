// Opens a page for the catalogue's scripts, and tells when its elements have come to rest.
import type { Browser, Page, Request } from 'playwright-core';

export const TIMEOUT_MS = 60_000;

type Watched = Element & { isUpdatePending?: boolean; status?: unknown; agent?: { isEndless?: boolean } };

/** In the page: true if no agent is on its way to an end, no element waits to draw, and a frame passes with no change. */
async function isAtRest(): Promise<boolean> {
  const read = (root: ParentNode): Watched[] =>
    [...root.querySelectorAll('*')].flatMap((node) => [node, ...(node.shadowRoot ? read(node.shadowRoot) : [])]);
  const before = read(document).length;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const elements = read(document);
  return (
    elements.length === before &&
    !elements.some(
      (element) =>
        (element.shadowRoot && element.isUpdatePending) ||
        element.status === 'submitted' ||
        (element.status === 'streaming' && !element.agent?.isEndless),
    )
  );
}

/** In the page: the words in an element and its shadow roots, without times and what is only announced. */
export function wordsIn(root: Element): string {
  const read = (node: Node): string[] => {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element) || node.matches('script, style, [aria-live]')) return [];
    return [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].flatMap(read);
  };
  return read(root)
    .join('')
    .replace(/[\d.]+s\b|\d+:\d\d\s[AP]M/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export async function openPage(browser: Browser): Promise<{ page: Page; rest: () => Promise<void> }> {
  // Without motion, nothing is measured halfway through a fade.
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1200, height: 800 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (value) => value');
  const loading = new Set<Request>();
  page.on('request', (request) => {
    if (request.frame() !== page.mainFrame()) return;
    if (request.isNavigationRequest()) loading.clear();
    loading.add(request);
  });
  page.on('requestfinished', (request) => loading.delete(request));
  page.on('requestfailed', (request) => loading.delete(request));

  async function rest(): Promise<void> {
    const deadline = Date.now() + TIMEOUT_MS;
    while (!(await page.evaluate(isAtRest)) || loading.size) {
      if (Date.now() > deadline) throw new Error('It never came to rest.');
    }
  }
  return { page, rest };
}
