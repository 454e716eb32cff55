import { asRecord } from '../../toolkit/core.js';
import type { ThreadList } from '../../toolkit/history.js';
import type { StringKey } from '../../toolkit/ui.js';
import './report-strings.js';
import './strings.js';

/** A message that is put into words when it is drawn, so that it follows the language. */
export type Problem = [key: StringKey, detail?: StringKey];

/** Gives the new conversation's id, or why the file was refused, or nothing for a file that is not one of ours. */
export async function importOwn(file: File, threads: ThreadList): Promise<string | Problem | undefined> {
  try {
    // A list may be too large to read at once. The others are a ZIP archive and UTF-16.
    if (/^(\s*\[|PK|\ufffd)/.test(await file.slice(0, 1024).text())) return undefined;
    // `text()` drops a byte order mark.
    const value = asRecord(JSON.parse(await file.text()));
    const { messages, version } = value;
    if (value.mapping ?? value.chat_messages ?? value.conversations) return undefined;
    if (Number(version) > 1) return ['importNewer'];
    if (Array.isArray(messages) && !messages.length) return ['importEmpty'];
    return await threads.import(value);
  } catch (thrown) {
    if (thrown instanceof SyntaxError) return ['importNotJson'];
    return ['importFailed', thrown instanceof TypeError ? 'importDamaged' : 'loadFailed'];
  }
}
