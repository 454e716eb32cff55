import type { Transcript } from '../../core/transcript.js';
import { truncate } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import { download, safeFileName } from '../../security/download.js';
import { toMarkdown } from './to-markdown.js';
import '../../features/history/strings.js';

/** In Chinese too, this stays under the 255 bytes that file systems allow. */
const NAME_LENGTH = 60;

export function saveThread(transcript: Transcript, title: string, format: 'json' | 'md', t: Translate): void {
  const content = format === 'md' ? toMarkdown(transcript, title, t) : JSON.stringify(transcript, null, 2);
  download(content, `${safeFileName(truncate(title, NAME_LENGTH))}.${format}`);
}
