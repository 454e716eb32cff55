import type { Attachment } from '../../core/files/attachments.js';
import { bytesOf, percentDecoded } from '../../core/files/data-urls.js';
import { isTextType } from '../../core/files/media-types.js';
import type { FilePart } from '../../core/transcript.js';

/** What every provider reads. It would refuse another file, and with it every later request of the conversation. */
export const COMMON_FILES =
  'image/png, image/jpeg, image/gif, image/webp, application/pdf, text/*, application/json, .xml, .svg';

/** The content of a file that is held in its URL. */
export function base64Of({ url }: Attachment): string | undefined {
  const [head, isEncoded] = /^data:[^,]*?(;base64)?,/i.exec(url) ?? [];
  if (!head) return undefined;
  const data = url.slice(head.length);
  return isEncoded ? data : btoa(percentDecoded(new URL(url).href.slice(head.length)));
}

/** SVG is left out, because providers take it as text only. */
export const isImage = ({ mediaType, url }: FilePart): boolean => Boolean(url) && /^image\/(?!svg)/.test(mediaType);

export const isText = ({ mediaType }: Attachment): boolean => isTextType(mediaType);

/** A text file as text for the model, which every provider takes. */
export function inlineTextOf(file: FilePart): string | undefined {
  const data = isText(file) ? base64Of(file) : undefined;
  if (data === undefined) return undefined;
  const text = new TextDecoder().decode(bytesOf(atob(data)));
  return `${file.name ?? 'File'}:\n${text}`;
}
