import { baseMediaType, guessMediaType, isBinaryArtifact } from '../../toolkit/content.js';
import type { ArtifactPart } from '../../toolkit/core.js';
import type { icon, StringKey } from '../../toolkit/ui.js';
import './strings.js';

export type ArtifactKind =
  'markdown' | 'html' | 'svg' | 'image' | 'json' | 'csv' | 'mermaid' | 'chart' | 'code' | 'text' | 'file';

export const KIND_LOOKS: Record<ArtifactKind, { icon: Parameters<typeof icon>[0]; label: StringKey }> = {
  markdown: { icon: 'file', label: 'kindDocument' },
  html: { icon: 'code', label: 'kindPage' },
  svg: { icon: 'image', label: 'image' },
  image: { icon: 'image', label: 'image' },
  json: { icon: 'code', label: 'code' },
  csv: { icon: 'table', label: 'table' },
  mermaid: { icon: 'chart', label: 'diagram' },
  chart: { icon: 'chart', label: 'chart' },
  code: { icon: 'code', label: 'code' },
  text: { icon: 'file', label: 'kindText' },
  file: { icon: 'file', label: 'file' },
};

/** Whether a title is the name of a file. "Audit of example.com" is not. */
export const isFileName = (title: string): boolean =>
  guessMediaType(title) !== 'text/markdown' || /\.(md|markdown)$/i.test(title);

/** An artifact that a host gives to the viewer may lack its type. */
export const mediaTypeOf = ({ mediaType, title = '', language }: ArtifactPart): string =>
  mediaType || guessMediaType(title, language);

/** The extension in a title, unless it is that of plain text. */
export const codeExtensionIn = (title = ''): string | undefined =>
  isFileName(title) ? /\.(?!(?:txt|text|log|csv)$)([a-z]\w{0,7})$/i.exec(title)?.[1] : undefined;

const KINDS_BY_TYPE: [RegExp, ArtifactKind][] = [
  [/^text\/(x-)?markdown$/, 'markdown'],
  [/^text\/html$/, 'html'],
  [/^image\/svg/, 'svg'],
  [/^image\//, 'image'],
  [/vega-?lite/, 'chart'],
  [/[/+]json$/, 'json'],
  [/(csv|-separated-values)$/, 'csv'],
  [/mermaid$/, 'mermaid'],
];

export function kindOf(artifact: ArtifactPart): ArtifactKind {
  const { language, title = '', content = '' } = artifact;
  const type = baseMediaType(mediaTypeOf(artifact));
  const kindFor = (name: string): ArtifactKind | undefined => KINDS_BY_TYPE.find(([test]) => test.test(name))?.[1];
  // Plain text gets the preview that its language or file name suggests, unless that would render it as markup.
  const hinted = type === 'text/plain' ? kindFor(guessMediaType(title, language)) : undefined;
  const kind = kindFor(type) ?? (/json|csv|mermaid|chart/.test(hinted ?? '') ? hinted : undefined);
  if (
    kind === 'json' &&
    /\.vl\.json\n|vega-?lite\n|schema\/vega-lite\//i.test(`${title}\n${language}\n${content.slice(0, 400)}`)
  )
    return 'chart';
  if (kind) return kind;
  if (isBinaryArtifact(artifact)) return 'file';
  if (language?.toLowerCase() === 'mermaid') return 'mermaid';
  return language ||
    /^text\/x-|^(?!text\/).|(xml|script|yaml|toml|sql|css|python)$/.test(type) ||
    codeExtensionIn(title)
    ? 'code'
    : 'text';
}
