import { JSONParser } from '@streamparser/json';
import { asRecord, type Json } from '../../toolkit/core.js';

interface Slice {
  /** The items that ended in it. */
  items: Json[];
  bytes: number;
  /** The file is cut off here, or stops being JSON. Nothing follows. */
  isBroken: boolean;
}

/** Each slice is read in a task of its own, and takes a few milliseconds to parse. */
const SLICE_BYTES = 256 * 1024;
/** By the first two bytes. Notepad and PowerShell save with these marks. */
const ENCODINGS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** A list gives its items one by one and keeps none. Any other value is one item, or has them as `conversations`. */
function parserFor(isList: boolean, take: (item: Json) => void): JSONParser {
  const parser = new JSONParser({ paths: [isList ? '$.*' : '$'], keepStack: !isList });
  parser.onValue = ({ value }) => {
    const { conversations } = asRecord(value);
    for (const item of !isList && Array.isArray(conversations) ? conversations : [value as Json]) take(item);
  };
  return parser;
}

/** Reads a JSON file slice by slice, so that one of any size neither fills memory nor holds up the page. */
export async function* jsonItems(file: Blob): AsyncGenerator<Slice> {
  const read = async (from: number, length: number): Promise<Uint8Array> =>
    new Uint8Array(await file.slice(from, from + length).arrayBuffer());
  const decoder = new TextDecoder(ENCODINGS[String(await read(0, 2))]);
  let parser: JSONParser | undefined;
  let items: Json[] = [];
  for (let at = 0, isLast = false; !isLast; at += SLICE_BYTES, items = []) {
    const bytes = await read(at, SLICE_BYTES);
    isLast = at + SLICE_BYTES >= file.size;
    const text = decoder.decode(bytes, { stream: !isLast });
    const [first] = /\S/.exec(text) ?? [];
    if (first) parser ??= parserFor(first === '[', (item) => items.push(item));
    let isBroken: boolean;
    try {
      parser?.write(text);
      isBroken = isLast && !parser?.isEnded;
    } catch {
      isBroken = isLast = true;
    }
    yield { items, bytes: bytes.length, isBroken };
  }
}
