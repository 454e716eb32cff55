const MAX_NAME_LENGTH = 100;
const KEEP_URL_MS = 60_000;

/** Untrusted text as a file name: no path, no reserved or direction-changing character, no leading dot. */
export function safeFileName(name: string): string {
  const plain = name.replace(/[\\/:*?"<>|\p{Cc}\p{Cf}]+/gu, '-').replace(/^[\s.-]+|[\s.]+$/g, '');
  // The end is kept, because the extension is there.
  return [...plain].slice(-MAX_NAME_LENGTH).join('') || 'download';
}

/** Saves untrusted content. The neutral type keeps a browser from opening it as a page of this origin. */
export function download(content: BlobPart, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = safeFileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
