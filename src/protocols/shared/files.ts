import type { Attachment } from '../../core/files/attachments.js';
import { isTextType } from '../../core/files/media-types.js';
import type { FilePart } from '../../core/transcript.js';

/** What every provider reads. It would refuse another file, and with it every later request of the conversation. */
export const COMMON_FILES =
  'image/png, image/jpeg, image/gif, image/webp, application/pdf, text/*, application/json, .xml, .svg';

export function dataUrl(mediaType: string, base64: string): string {
  return `data:${mediaType};base64,${base64}`;
}

/** The content of a file that is held in its URL. */
export function base64Of({ url }: Attachment): string | undefined {
  const [head, isEncoded] = /^data:[^,]*?(;base64)?,/i.exec(url) ?? [];
  if (!head) return undefined;
  const data = url.slice(head.length);
  if (isEncoded) return data;
  const toByte = (_escape: string, hex: string): string => String.fromCharCode(parseInt(hex, 16));
  return btoa(new URL(url).href.slice(head.length).replace(/%([\da-f]{2})/gi, toByte));
}

/** SVG is left out, because providers take it as text only. */
export const isImage = ({ mediaType, url }: FilePart): boolean => Boolean(url) && /^image\/(?!svg)/.test(mediaType);

export const isText = ({ mediaType }: Attachment): boolean => isTextType(mediaType);

/** A text file as text for the model, which every provider takes. */
export function inlineTextOf(file: FilePart): string | undefined {
  const data = isText(file) ? base64Of(file) : undefined;
  if (data === undefined) return undefined;
  const text = new TextDecoder().decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  return `${file.name ?? 'File'}:\n${text}`;
}
