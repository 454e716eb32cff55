import { type ImagePermissions, mayShowImage } from './image-policy.js';
import { headWith, type SandboxedPage } from './sandbox.js';
import { sanitize } from './sanitize.js';
import { hostOf } from './url-policy.js';

export interface InertMarkup {
  markup: string;
  /** The addresses of the images that were left out, and of those that will load. */
  blockedImages: string[];
  remoteImages: string[];
}

const IMAGE_ATTRIBUTES = ['src', 'href', 'xlink:href'];
const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]+$/;

/** Untrusted HTML or SVG as a head and a body that run nothing, lead nowhere and load only permitted images. */
export function inertMarkup(source: string | Node, permissions: ImagePermissions): InertMarkup {
  const root = sanitize(source, { WHOLE_DOCUMENT: true, FORBID_ATTR: ['srcset'] });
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
  return { markup: [...root.children].map(({ outerHTML }) => outerHTML).join(''), blockedImages, remoteImages };
}

/** That markup as a frame's page, under a policy that allows the origins of its images and nothing else. */
export function inertDocument({ markup, remoteImages }: InertMarkup): SandboxedPage {
  const origins = remoteImages
    .map((url) => new URL(url, document.baseURI).origin)
    .filter((origin) => PLAIN_ORIGIN.test(origin));
  const head = headWith(`img-src data: ${[...new Set(origins)].join(' ')}`);
  return { head, page: head + markup, runs: false };
}
