import { type ImagePermissions, mayShowImage } from './image-policy.js';
import { headWith, type SandboxedPage } from './sandbox.js';
import { sanitize } from './sanitize.js';
import { hostOf } from './url-policy.js';

export interface InertDocument extends SandboxedPage {
  /** The addresses of the images that were left out, and of those that will load. */
  blockedImages: string[];
  remoteImages: string[];
}

const IMAGE_ATTRIBUTES = ['src', 'href', 'xlink:href'];
const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]+$/;

/** Untrusted HTML or SVG as a document that runs nothing, leads nowhere and loads only permitted images. */
export function inertDocument(markup: string, permissions: ImagePermissions): InertDocument {
  const root = sanitize(markup, { WHOLE_DOCUMENT: true, FORBID_ATTR: ['srcset'] });
  const blockedImages: string[] = [];
  const remoteImages: string[] = [];
  for (const element of root.querySelectorAll('a, area, img, image')) {
    for (const name of IMAGE_ATTRIBUTES) {
      const url = element.getAttribute(name);
      if (url === null) continue;
      // A link would take the frame itself to the address.
      const isImage = element.matches('img, image');
      const isShown = isImage && mayShowImage(url, permissions);
      if (!isShown) element.removeAttribute(name);
      // The frame has no base address.
      else if (hostOf(url)) element.setAttribute(name, new URL(url, document.baseURI).href);
      if (isImage && hostOf(url)) (isShown ? remoteImages : blockedImages).push(url);
    }
  }
  const origins = remoteImages
    .map((url) => new URL(url, document.baseURI).origin)
    .filter((origin) => PLAIN_ORIGIN.test(origin));
  const head = headWith(`img-src data: ${[...new Set(origins)].join(' ')}`);
  const page = [...root.children].map(({ outerHTML }) => outerHTML).join('');
  return { head, page: head + page, runs: false, blockedImages, remoteImages };
}
