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

const extensionIn = (name: string): string | undefined => /\.([a-z]\w{0,7}|7z)$/i.exec(name)?.[1]?.toLowerCase();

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

/** A system runs or installs such a file when it is opened, or follows it to something that it runs. */
const PROGRAM =
  /^(exe|com|scr|pif|bat|cmd|cpl|dll|xll|hta|chm|lnk|url|scf|reg|inf|ms[cipu]|msix|appx?|vb[se]|jse|ws[cfh]|jar|jnlp|gadget|desktop|command|terminal|appimage|run)$/;
/** These run too, but they are also source code that people ask for. */
const SCRIPT = /^(js|(ba|z)?sh|ps1|py[wz]?)$/;
const DECOY_EXTENSION = /\.(pdf|docx?|xlsx?|jpe?g|png|txt)\s*\.\w+$/i;
const MEDIA_EXTENSION =
  /^(jpe?g|png|tiff?|hei[cf]|ico|psd|mp[34]|mpe?g|m4[av]|wav|og[gav]|opus|flac|aac|mid|mov|web[amp]|mkv|avi)$/;
const OFFICE = new Map([
  ['msword', 'doc'],
  ['vnd.ms-powerpoint', 'ppt'],
  ['wordprocessingml.document', 'docx'],
  ['spreadsheetml.sheet', 'xlsx'],
  ['presentationml.presentation', 'pptx'],
]);

/**
 * A title with an extension that suits the type, unless it has one. Plain text, JSON and unknown types go by the
 * title's own. No name ends as a program's does, and a script keeps its name only where it is shown as source.
 */
export function fileNameFor(title: string, mediaType: string, language?: string): string {
  const name = title.replace(/(?<![\s.])[\s.]+$/, '');
  const essence = essenceOf(mediaType);
  const isText = !isBinary({ mediaType, language });
  const given = extensionIn(name);
  // Code interpreters send their Python files as mere bytes.
  const isSource = (isText || (given === 'py' && essence.endsWith('octet-stream'))) && !DECOY_EXTENSION.test(name);
  const ifSafe = (extension = ''): string =>
    PROGRAM.test(extension) || (SCRIPT.test(extension) && !isSource) ? '' : extension;
  const known = essence.endsWith('+json')
    ? 'json'
    : ([...TYPES].find(([, type]) => type === essence)?.[0] ??
      OFFICE.get(essence.replace(/^.*(\/|officedocument\.)/, '')) ??
      /\/(pdf)$/.exec(essence)?.[1]);
  const isFixed = known && known !== 'txt' && known !== 'json';
  const subtype = essence.startsWith('text/') ? '' : ifSafe(/\/(\w+)$/.exec(essence)?.[1]);
  const isMedia = /^(image|audio|video)\//.test(essence);
  const fits = isMedia ? given === subtype || MEDIA_EXTENSION.test(given ?? '') : ifSafe(given);
  if (isFixed ? given === known || TYPES.get(given ?? '') === essence : given && fits) return name;
  return `${name}.${known ?? (subtype || (isText ? 'txt' : 'bin'))}`;
}

/** Whether an artifact's content is base64 or an address, and not text to read. */
export function isBinary({ mediaType, language }: { mediaType?: string; language?: string }): boolean {
  const type = essenceOf(mediaType ?? '');
  if (type.startsWith('image/')) return !type.includes('svg');
  return (
    !language && !/^$|^text\/|vega-?lite|(json|[/+]xml|script|yaml|toml|sql|python|-sh|shell|csv|mermaid)$/.test(type)
  );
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
