let observer: ResizeObserver | undefined;

function check({ target }: ResizeObserverEntry): void {
  const { display, containerType } = getComputedStyle(target);
  // Resizing an element inside the callback would be reported as a loop.
  if (display === 'inline') requestAnimationFrame(() => target.toggleAttribute('data-boxed', true));
  // So would watching one that grows with its content, which other observers draw.
  if (containerType !== 'size') observer?.unobserve(target);
}

/**
 * A reset such as `* { all: unset }` makes an element inline, and so takes its size away. `!important` would stop
 * that, but also stop the page from hiding the element, so it is applied only where the element turns out inline.
 */
export function keepBox(host: Element): void {
  // No rule of the page reaches an element that another of ours has drawn.
  if (host.hasAttribute('exportparts') || !globalThis.ResizeObserver) return;
  (observer ??= new ResizeObserver((entries) => entries.forEach(check))).observe(host);
}
