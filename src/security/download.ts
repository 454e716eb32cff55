import { bytesOf } from '../core/files/data-urls.js';

const MAX_NAME_LENGTH = 100;
/** File systems allow 255, and a browser may add a number. */
const MAX_NAME_BYTES = 250;
const KEEP_URL_MS = 60_000;

/** Untrusted text as a file name: no path, no reserved or direction-changing character, no leading dot. */
export function safeFileName(name: string): string {
  const plain = name.replace(/[\\/:*?"<>|\p{Cc}\p{Cf}]+/gu, '-').replace(/(?<![\s.])[\s.]+$/, '');
  // The end is kept, because the extension is there.
  const kept = [...plain].slice(-MAX_NAME_LENGTH);
  while (new Blob(kept).size > MAX_NAME_BYTES) kept.shift();
  return kept.join('').replace(/^[\s.-]+/, '') || 'download';
}

/** Saves untrusted content. The neutral type keeps a browser from opening it as a page of this origin. */
export function download(content: BlobPart, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = safeFileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/** The bytes in a `data:` URL, or nothing if it is not one. `fetch` would do this, but page policies forbid it. */
export function bytesOfDataUrl(url: string): BlobPart | undefined {
  const [header, isBase64] = /^\s*data:[^,]*?(;\s*base64)?,/i.exec(url) ?? [];
  if (!header) return undefined;
  try {
    const payload = decodeURIComponent(url.slice(header.length));
    return isBase64 ? bytesOf(atob(payload)) : payload;
  } catch {
    return url.slice(header.length);
  }
}
