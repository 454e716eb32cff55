/** The types that have a view of their own, by file extension. */
const TYPES = new Map([
  ['md', 'text/markdown'],
  ['markdown', 'text/markdown'],
  ['html', 'text/html'],
  ['htm', 'text/html'],
  ['svg', 'image/svg+xml'],
  ['json', 'application/json'],
  ['csv', 'text/csv'],
  ['tsv', 'text/tab-separated-values'],
  ['mmd', 'text/vnd.mermaid'],
  ['mermaid', 'text/vnd.mermaid'],
  ['vega-lite', 'application/vnd.vegalite+json'],
  ['vegalite', 'application/vnd.vegalite+json'],
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['txt', 'text/plain'],
]);

const extensionIn = (name: string): string | undefined => /\.([a-z]\w{0,7})$/i.exec(name)?.[1]?.toLowerCase();

/** A media type without its parameters, in lower case. */
export function essenceOf(mediaType: string): string {
  return mediaType.replace(/;.*/s, '').trim().toLowerCase();
}

/** For an artifact that states no type. With no hint at all it is Markdown, which is what models write. */
export function guessMediaType(title: string, language?: string): string {
  const hint = language?.trim().toLowerCase() || extensionIn(title);
  return hint ? (TYPES.get(hint) ?? 'text/plain') : 'text/markdown';
}

/** Systems give these no type, or one that providers refuse: `.ts` is said to be a video. */
const SOURCE_EXTENSION =
  /^(log|ini|conf|toml|ya?ml|sql|sh|py|rb|go|rs|java|kt|swift|php|c|h|cpp|cs|[jt]sx?|jsonl|tex)$/;

/** The type of a user's file: the system's, unless the extension knows better. */
export function mediaTypeOfFile({ name, type }: { name: string; type: string }): string {
  const extension = extensionIn(name) ?? '';
  if (SOURCE_EXTENSION.test(extension)) return 'text/plain';
  const byName =
    TYPES.get(extension) ??
    { pdf: 'application/pdf', mp3: 'audio/mpeg', wav: 'audio/wav', mp4: 'video/mp4' }[extension];
  // Windows calls a CSV file an Excel workbook.
  return (/^$|octet-stream|ms-excel$/.test(type) && byName) || essenceOf(type) || 'application/octet-stream';
}

/** A title with an extension that suits the type, unless it has one. Plain text and JSON go by any extension. */
export function fileNameFor(title: string, mediaType: string): string {
  const given = extensionIn(title);
  const essence = essenceOf(mediaType);
  const known = essence.endsWith('+json') ? 'json' : [...TYPES].find(([, type]) => type === essence)?.[0];
  const isFixed = known ? known !== 'txt' && known !== 'json' : essence === 'application/pdf';
  if (given && (!isFixed || (TYPES.get(given) ?? `application/${given}`) === essence)) return title;
  return `${title}.${known ?? (essence.startsWith('text/') ? 'txt' : (/\/(\w+)$/.exec(essence)?.[1] ?? 'bin'))}`;
}

/** Whether an artifact's content is base64 or an address, and not text to read. */
export function isBinary({ mediaType, language }: { mediaType?: string; language?: string }): boolean {
  const type = essenceOf(mediaType ?? '');
  if (type.startsWith('image/')) return !type.includes('svg');
  return !language && !/^$|^text\/|vega-?lite|(json|[/+]xml|script|yaml|toml|sql|python|-sh|csv|mermaid)$/.test(type);
}

/** A file without the Markdown fence that models wrap around it. */
export function unfenced(text: string): string {
  return /^\s*```/.test(text) ? text.trim().replace(/^```.*|```$/g, '') : text;
}

/** A Markdown fence of at least this length that nothing in the text can close. */
export function fenceFor(text: string, length: number): string {
  const fence = '`'.repeat(length);
  return text.includes(fence) ? fenceFor(text, length * 2) : fence;
}
