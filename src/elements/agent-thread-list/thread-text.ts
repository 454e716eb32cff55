import { load } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { ThreadList } from '../../core/threads.js';
import type { Branch, Message, Transcript } from '../../core/transcript.js';
import type { TextSettings } from '../../ui/element/markdown-context.js';
import { withSubagents } from '../../core/transcript.js';
import { normalise } from './normalise.js';
import type { ThreadText } from './snippet.js';

const messagesIn = ({ messages, branches = [] }: Transcript | Branch): Message[] =>
  messages.concat(branches.flatMap(messagesIn));

/** What the reader saw in every branch. Tool calls are left out, since their cards stay closed. */
export async function readThread(
  threads: ThreadList,
  id: string,
  settings: TextSettings,
): Promise<ThreadText | undefined> {
  const [transcript, search] = await Promise.all([
    threads.export(id),
    load(lookup('services', 'search')),
    settings.allowHtml && load(lookup('services', 'rawHtml')),
  ]);
  if (!transcript || !search) return undefined;
  let shown = '';
  for (const { parts, role } of withSubagents(messagesIn(transcript)))
    for (const part of parts) if (part.type !== 'tool') shown += `${await search.readText(part, role, settings)}\n`;
  return { shown, plain: normalise(shown) };
}
