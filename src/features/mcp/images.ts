import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { asRecord, asRecords, type JsonObject, type Part, toText } from '../../toolkit/core.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import { linesOf } from './results.js';

// A provider refuses an image past these bounds, and with it every later request of the conversation.
const MAX_BASE64_LENGTH = 5 * 2 ** 20;
const MAX_SIDE = 8000;
/** These two are for a whole request. Past 20 images, Anthropic takes only small ones. */
const MAX_IMAGES = 20;
const MAX_TOTAL_LENGTH = 20 * 2 ** 20;

/** By how a file starts. Servers often name the wrong type, which providers refuse too. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

function longerSideOf(bytes: string, format: string): number {
  const read = (at: number, length = 2): number =>
    [...bytes.slice(at, at + length)].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
  const little = (at: number, length = 2): number =>
    [...bytes.slice(at, at + length)].reduceRight((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
  const kind = format === 'webp' && bytes[15];
  if (format === 'gif') return Math.max(little(6), little(8));
  if (kind === 'X') return Math.max(little(24, 3), little(27, 3)) + 1;
  if (kind === 'L') return Math.max(little(21) & 0x3fff, (little(22, 3) >> 6) & 0x3fff) + 1;
  if (kind) return Math.max(little(26) & 0x3fff, little(28) & 0x3fff);
  if (format === 'png') return Math.max(read(16, 4), read(20, 4));
  for (let at = 2; format === 'jpeg' && at < bytes.length; at += 2 + read(at + 2))
    if (read(at) >= 0xffc0 && read(at) <= 0xffc2) return Math.max(read(at + 5), read(at + 7));
  return 0;
}

const dataOf = (block: unknown): string => toText(asRecord(block).data ?? asRecord(asRecord(block).resource).blob);

/** Gives a function that counts images in, and says whether one request still has room for all so far. */
function imageRoom(): (blocks: unknown[]) => boolean {
  let [count, length] = [0, 0];
  return (blocks) => {
    count += blocks.length;
    for (const block of blocks) length += dataOf(block).length;
    return count <= MAX_IMAGES && length <= MAX_TOTAL_LENGTH;
  };
}

/** The media type of a block that is an image for the model, and that every provider takes. */
function imageTypeOf(block: ContentBlock): string | undefined {
  const data = block.type !== 'audio' && dataOf(block);
  const isForModel = block.annotations?.audience?.includes('assistant') ?? true;
  if (!data || !isForModel || data.length > MAX_BASE64_LENGTH) return undefined;
  const bytes = atob(data);
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(bytes)) ?? [];
  return format && longerSideOf(bytes, format) <= MAX_SIDE ? `image/${format}` : undefined;
}

/** A result with images, for the protocols that can carry them: its lines, with each image by its index in `content`. */
export function wireOfResult(result: CallToolResult): JsonObject | undefined {
  const fits = imageRoom();
  const resultParts = linesOf(result).flatMap((text, index): JsonObject[] => {
    const block = result.content?.[index];
    const mediaType = block && imageTypeOf(block);
    if (mediaType && fits([block])) return [{ mediaType, index }];
    return text.trim() ? [{ text }] : [];
  });
  return resultParts.some(({ mediaType }) => mediaType) ? { resultParts } : undefined;
}

/** The request with only as many images as a provider takes. The older results go as their text. */
export function withRecentImages(request: AgentRequest): AgentRequest {
  const fits = imageRoom();
  const keepOrDrop = (part: Part): Part => {
    if (part.type !== 'tool' || !part.wire?.resultParts) return part;
    const { resultParts, ...wire } = part.wire;
    const blocks = asRecords(asRecord(part.output).content);
    const images = asRecords(resultParts).flatMap(({ index }) => blocks[index as number] ?? []);
    return fits(images) ? part : { ...part, wire };
  };
  const fromLast = <T>(items: T[], change: (item: T) => T): T[] => [...items].reverse().map(change).reverse();
  const messages = fromLast(request.messages, (message) => ({
    ...message,
    parts: fromLast(message.parts, keepOrDrop),
  }));
  return { ...request, messages };
}
