import { essenceOf } from '../../core/media-types.js';
import type { ArtifactPart } from '../../core/transcript.js';
import type { IconName } from '../../design/icons.js';
import type { StringKey } from '../../design/strings.js';

export type ArtifactKind = 'markdown' | 'html' | 'svg' | 'image' | 'code' | 'text' | 'file';

export const KIND_LOOKS: Record<ArtifactKind, { icon: IconName; label: StringKey }> = {
  markdown: { icon: 'file', label: 'kindDocument' },
  html: { icon: 'code', label: 'kindPage' },
  svg: { icon: 'image', label: 'image' },
  image: { icon: 'image', label: 'image' },
  code: { icon: 'code', label: 'code' },
  text: { icon: 'file', label: 'kindText' },
  file: { icon: 'file', label: 'file' },
};

/** The extension in a title, unless it is that of plain text. */
export const codeExtensionIn = (title = ''): string | undefined =>
  /\.(?!(?:txt|text|log|csv)$)([a-z]\w{0,7})$/i.exec(title)?.[1];

export function kindOf({ mediaType, language, title }: ArtifactPart): ArtifactKind {
  const type = essenceOf(mediaType ?? '');
  if (/^text\/(x-)?markdown$/.test(type)) return 'markdown';
  if (type === 'text/html') return 'html';
  if (type === 'image/svg+xml') return 'svg';
  if (type.startsWith('image/')) return 'image';
  if (language || /^text\/x-|(json|[/+]xml|script|yaml|toml|sql|css|python|-sh)$/.test(type)) return 'code';
  if (type && !type.startsWith('text/')) return 'file';
  return codeExtensionIn(title) ? 'code' : 'text';
}
