/** The types that have a view of their own, by file extension. */
export const TYPES = new Map([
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

export const extensionIn = (name: string): string | undefined => /\.([a-z]\w{0,7}|7z)$/i.exec(name)?.[1]?.toLowerCase();

/** A media type without its parameters, in lower case. */
export function baseMediaType(mediaType: string): string {
  return mediaType.replace(/;.*/s, '').trim().toLowerCase();
}

export const isTextType = (mediaType: string): boolean => /^text\/|[/+](json|xml|yaml)\b/.test(mediaType);

/** A title that ends in the name of a site or a library, or that only mentions a file other than a table or a picture. */
const NO_FILE_NAME =
  /\.(com|org|net|NET|io|IO|ai|dev|app|edu|gov|co|cn|uk|de)$|(Node|Vue|N[eu]xt|\s[A-Z]\w*)\.js$|\s(of|on|to|in|with|about) [a-z]\S*(?<!sv|g)$/;

/** For an artifact that states no type. With no hint at all it is Markdown, which is what models write. */
export function guessMediaType(title: string, language?: string): string {
  const hint = language?.trim().toLowerCase() || (!NO_FILE_NAME.test(title) && extensionIn(title));
  return hint ? (TYPES.get(hint) ?? 'text/plain') : 'text/markdown';
}

/** Whether an artifact's content is base64 or an address, and not text to read. */
export function isBinaryArtifact({ mediaType, language }: { mediaType?: string; language?: string }): boolean {
  const type = baseMediaType(mediaType ?? '');
  if (type.startsWith('image/')) return !type.includes('svg');
  return (
    !language &&
    !/^$|^text\/|vega-?lite|(json|[/+]xml|script|yaml|toml|sql|python|ruby|php|perl|java|rust|-sh|shell|csv|mermaid)$/.test(
      type,
    )
  );
}
