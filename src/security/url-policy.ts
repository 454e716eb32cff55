const LINK_SCHEMES = ['http:', 'https:', 'mailto:', 'tel:'];

// Relative targets are judged against a fixed base, so the verdict does not depend on how the page was loaded.
export const NEUTRAL_BASE = 'https://relative.invalid/';

export function parseUrl(url: string, base: string): URL | undefined {
  return URL.canParse(url, base) ? new URL(url, base) : undefined;
}

/** Whether untrusted text may be a link's `href`: http, https, mailto, tel or relative, as the browser reads it. */
export function isSafeLink(href: string): boolean {
  return LINK_SCHEMES.includes(parseUrl(href, NEUTRAL_BASE)?.protocol ?? '');
}

/** The host that a web address leads to, or nothing for any other address. */
export function hostOf(url: string): string | undefined {
  const parsed = parseUrl(url, document.baseURI);
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.host : undefined;
}
