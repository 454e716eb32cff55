import { describeThrown } from '../../core/errors.js';
import { asRecord } from '../../core/json/json.js';
import type { ThreadList } from '../../core/threads.js';
import type { Transcript } from '../../core/transcript.js';
import { truncate } from '../../ui/strings/format.js';
import type { Translate } from '../../ui/strings/strings.js';
import { download, safeFileName } from '../../security/download.js';
import { toMarkdown } from './to-markdown.js';
import '../../features/history/strings.js';

/** In Chinese too, this stays under the 255 bytes that file systems allow. */
const NAME_LENGTH = 60;

/** A message that is put into words when it is drawn, so that it follows the language. */
export type Problem = Parameters<Translate>;

export function saveThread(transcript: Transcript, title: string, format: 'json' | 'md', t: Translate): void {
  const content = format === 'md' ? toMarkdown(transcript, title, t) : JSON.stringify(transcript, null, 2);
  download(content, `${safeFileName(truncate(title, NAME_LENGTH))}.${format}`);
}

/** Gives the new conversation's id, or why the file was refused. */
export async function importThread(file: File, threads: ThreadList): Promise<{ id?: string; problem?: Problem }> {
  const { name } = file;
  try {
    // `text()` drops a byte order mark.
    const value: unknown = JSON.parse(await file.text());
    const { messages, version } = asRecord(value);
    if (Number(version) > 1) return { problem: ['importNewer', { name }] };
    if (Array.isArray(messages) && !messages.length) return { problem: ['importEmpty', { name }] };
    return { id: await threads.import(value) };
  } catch (thrown) {
    const key = thrown instanceof SyntaxError ? 'importNotJson' : 'importFailed';
    return { problem: [key, { name, detail: describeThrown(thrown) }] };
  }
}
