import type { ToolPart } from '../../core/transcript.js';
import { humanise } from '../../design/format.js';
import type { StringKey, Translate } from '../../design/strings.js';
import type { Session } from './session.js';

const BUILT_IN = new Map<string, StringKey>([
  ['web_search', 'webSearch'],
  ['send_mail', 'sendMail'],
  ['write_todos', 'writeTodos'],
]);

/** What the interface calls a call's tool. The host's word comes first, since it knows the reader's language. */
export function titleOfCall({ name = '', title }: ToolPart, t: Translate, session?: Session): string {
  const given = session?.toolTitles?.[name];
  const key = BUILT_IN.get(name);
  return (typeof given === 'string' && given) || title || (key ? t(key) : humanise(name)) || t('tool');
}
