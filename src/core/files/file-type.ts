import { baseMediaType, extensionIn, TYPES } from './media-types.js';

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
  return (/^$|octet-stream|ms-excel$/.test(type) && byName) || baseMediaType(type) || 'application/octet-stream';
}
