import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import type { JsonObject } from '../../toolkit/core.js';
import { linesOf } from './results.js';

// A provider refuses an image past these bounds, and with it every later request of the conversation.
const MAX_BASE64_LENGTH = 5 * 2 ** 20;
const MAX_SIDE = 8000;
const MAX_IMAGES = 20;

/** By how a file starts. Servers often name the wrong type, which providers refuse too. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

/** The longer side of a PNG or JPEG, which is what a screenshot of a whole page comes as. */
function longerSideOf(bytes: string, format: string): number {
  const read = (at: number, length = 2): number =>
    [...bytes.slice(at, at + length)].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
  if (format === 'png') return Math.max(read(16, 4), read(20, 4));
  for (let at = 2; format === 'jpeg' && at < bytes.length; at += 2 + read(at + 2))
    if (read(at) >= 0xffc0 && read(at) <= 0xffc2) return Math.max(read(at + 5), read(at + 7));
  return 0;
}

/** The media type of a block that is an image for the model, and that every provider takes. */
function imageTypeOf(block: ContentBlock): string | undefined {
  const data =
    block.type === 'image' ? block.data : block.type === 'resource' && 'blob' in block.resource && block.resource.blob;
  const isForModel = block.annotations?.audience?.includes('assistant') ?? true;
  if (!data || !isForModel || data.length > MAX_BASE64_LENGTH) return undefined;
  const bytes = atob(data);
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(bytes)) ?? [];
  return format && longerSideOf(bytes, format) <= MAX_SIDE ? `image/${format}` : undefined;
}

/** A result with images, for the protocols that can carry them: its lines, with each image by its index in `content`. */
export function wireOfResult(result: CallToolResult): JsonObject | undefined {
  let count = 0;
  const resultParts = linesOf(result).flatMap((text, index): JsonObject[] => {
    const block = result.content?.[index];
    const mediaType = block && count < MAX_IMAGES && imageTypeOf(block);
    if (!mediaType) return text.trim() ? [{ text }] : [];
    count++;
    return [{ mediaType, index }];
  });
  return count ? { resultParts } : undefined;
}
