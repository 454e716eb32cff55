import { hostOf, NEUTRAL_BASE, parseUrl } from './url-policy.js';

function allows(entry: string, url: URL): boolean {
  if (entry.toLowerCase().replaceAll("'", '') === 'self') return url.origin === location.origin;
  const wildcard = /^(\w+:\/\/)?\*\./.test(entry);
  const bare = entry.replace('*.', '');
  const allowed = parseUrl(bare.includes('://') ? bare : `${url.protocol}//${bare}`, NEUTRAL_BASE);
  if (allowed?.protocol !== url.protocol || (allowed.port && allowed.port !== url.port)) return false;
  return wildcard ? url.hostname.endsWith(`.${allowed.hostname}`) : url.hostname === allowed.hostname;
}

/**
 * What to do with an untrusted image address: `show` one that needs no request or whose host is listed,
 * `ask` before any other request, and `refuse` what is no image address.
 */
export function judgeImage(src: string, imageHosts: string): 'show' | 'ask' | 'refuse' {
  const url = src.trim() ? parseUrl(src, document.baseURI) : undefined;
  if (url?.protocol === 'data:') return /^image\//i.test(url.pathname) ? 'show' : 'refuse';
  if (url?.protocol === 'blob:') return 'show';
  if (!url || !hostOf(src)) return 'refuse';
  return imageHosts.split(/[\s,]+/).some((entry) => entry && allows(entry, url)) ? 'show' : 'ask';
}

export interface ImagePermissions {
  /** The value of `image-hosts`. */
  imageHosts: string;
  /** Addresses that the reader chose to load. It outlives the view, so nobody is asked twice. */
  loadedImages: Set<string>;
}

export function mayShowImage(src: string, { imageHosts, loadedImages }: ImagePermissions): boolean {
  const verdict = judgeImage(src, imageHosts);
  return verdict === 'show' || (verdict === 'ask' && loadedImages.has(src));
}
