import { baseMediaType, extensionIn, isBinaryArtifact, TYPES } from './media-types.js';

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
  const essence = baseMediaType(mediaType);
  const isText = !isBinaryArtifact({ mediaType, language });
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
