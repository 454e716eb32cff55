import { isPageAnswered, type PageTool } from '../../core/tools.js';
import type { ToolPart } from '../../core/transcript.js';
import { humanise } from '../strings/format.js';
import type { StringKey, Translate } from '../strings/strings.js';
import { agentOf } from '../views/speakers.js';
import type { Session } from '../element/session-context.js';

const BUILT_IN = new Map<string, StringKey>([
  ['web_search', 'webSearch'],
  ['send_mail', 'sendMail'],
  ['write_todos', 'writeTodos'],
]);

/** The page's or an MCP server's tool that a call would run. */
export function pageToolOf({ name, approval }: ToolPart, session?: Session): PageTool | undefined {
  return session?.toolbox.groups
    .flatMap(({ tools }) => tools)
    .find((tool) => tool.name === name && isPageAnswered(tool) && (approval?.toolKey ?? tool.key) === tool.key);
}

/** What the interface calls a call's tool. The host's title comes first, since it knows the reader's language. */
export function titleOfCall(call: ToolPart, t: Translate, session?: Session): string {
  const { name = '' } = call;
  // Only the page says what its own tool is, when the user is asked to let it run.
  const { title } = (call.status === 'waiting_confirmation' && pageToolOf(call, session)) || call;
  const given = session?.toolTitles?.[name];
  const key = BUILT_IN.get(name);
  const speaker = call.messages?.find(({ role }) => role === 'assistant');
  return (
    (typeof given === 'string' && given) ||
    humanise((speaker && agentOf(speaker)) ?? '') ||
    title ||
    (key ? t(key) : humanise(name)) ||
    t('tool')
  );
}
