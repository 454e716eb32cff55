/** The types that have a view of their own, by file extension. */
const TYPES = new Map([
  ['md', 'text/markdown'],
  ['markdown', 'text/markdown'],
  ['html', 'text/html'],
  ['htm', 'text/html'],
  ['svg', 'image/svg+xml'],
  ['json', 'application/json'],
  ['csv', 'text/csv'],
  ['txt', 'text/plain'],
]);

const extensionIn = (name: string): string | undefined => /\.([a-z]\w{0,7})$/i.exec(name)?.[1]?.toLowerCase();

/** A media type without its parameters, in lower case. */
export function essenceOf(mediaType: string): string {
  return mediaType.replace(/;.*/s, '').trim().toLowerCase();
}

/** For an artifact that states no type. With no hint at all it is Markdown, which is what models write. */
export function guessMediaType(title: string, language?: string): string {
  const hint = language?.toLowerCase() || extensionIn(title);
  return hint ? (TYPES.get(hint) ?? 'text/plain') : 'text/markdown';
}

/** A title with an extension that suits the type, unless it has one. */
export function fileNameFor(title: string, mediaType: string): string {
  if (extensionIn(title)) return title;
  const essence = essenceOf(mediaType);
  const known = [...TYPES].find(([, type]) => type === essence)?.[0];
  return `${title}.${known ?? (essence.startsWith('text/') ? 'txt' : (/\/(\w+)$/.exec(essence)?.[1] ?? 'bin'))}`;
}
