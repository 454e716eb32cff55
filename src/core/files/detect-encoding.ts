import { detect } from 'jschardet';

/** What Excel and Notepad save. With DOS and mainframe code pages among them, short files are misread more often. */
const COMMON = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030', 'big5', 'cp932', 'cp949', 'cp1252'];

/** A few Western words often fit these too, so in a short sample they are candidates only for their own readers. */
const REGIONAL = {
  cp874: /^th\b/,
  cp1250: /^(bs|cs|hr|hu|pl|ro|sk|sl|sq|sr)\b/,
  cp1251: /^(be|bg|kk|ky|mk|mn|ru|sr|uk)\b/,
  cp1253: /^el\b/,
  cp1254: /^(az|tr)\b/,
  cp1255: /^he\b/,
  cp1256: /^(ar|fa|ur)\b/,
  cp1257: /^(et|lt|lv)\b/,
  cp1258: /^vi\b/,
};

/** From this many different bytes outside ASCII, the sample can speak for itself. */
const ENOUGH_BYTES = 10;

/** The names that `TextDecoder` knows by another. */
const LABELS: Record<string, string> = { cp932: 'shift_jis', cp949: 'euc-kr', cp874: 'windows-874' };

/** The label of the bytes' encoding, or nothing if they are not text. */
export function detectEncoding(bytes: Uint8Array): string | undefined {
  const languages = globalThis.navigator?.languages ?? [];
  const isEnough = new Set(bytes.filter((byte) => byte > 0x7f)).size >= ENOUGH_BYTES;
  const regional = Object.entries(REGIONAL).filter(
    ([, readers]) => isEnough || languages.some((tag) => readers.test(tag)),
  );
  const detectEncodings = [...COMMON, ...regional.map(([name]) => name)];
  const name = detect(bytes, { detectEncodings }).encoding?.toLowerCase();
  // The library does not say which byte order a mark gave.
  if (name === 'utf-16' && bytes[0] === 0xfe) return 'utf-16be';
  return name && (LABELS[name] ?? name.replace('16-', '16'));
}
