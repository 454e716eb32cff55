import { detectEncoding } from './detect-encoding.js';

const SAMPLE_LENGTH = 50_000;
/** Every byte of a character outside ASCII is this or higher, in each of the encodings. */
const FIRST_WORD_BYTE = 0x30;

/** The words that have a byte outside ASCII. Among columns of numbers and English, a detector would overlook them. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  for (let start = 0, end = 0; start < bytes.length && sample.length < SAMPLE_LENGTH; start = ++end) {
    let isWanted = false;
    for (; (bytes[end] ?? 0) >= FIRST_WORD_BYTE; end++) isWanted ||= (bytes[end] as number) > 0x7f;
    if (isWanted) for (const byte of bytes.subarray(start, Math.min(end + 1, start + SAMPLE_LENGTH))) sample.push(byte);
  }
  return Uint8Array.from(sample);
}

/** The text of a file that is not UTF-8, or nothing if it holds none. */
export function decodeLegacyText(bytes: Uint8Array): string | undefined {
  // UTF-16 and binary files have no such words.
  const encoding = detectEncoding(bytes.includes(0) || (bytes[0] as number) >= 0xfe ? bytes : sampleOf(bytes));
  return encoding && new TextDecoder(encoding).decode(bytes);
}
