import type { Message } from '../../core/transcript.js';

/** What frameworks call an agent that was given no name. */
const UNNAMED = /^(model|agent|assistant)?$/i;

export const agentOf = ({ agent = '' }: Message): string | undefined => (UNNAMED.test(agent) ? undefined : agent);

/** For each message, its agent's name if that agent takes over there. Where only one speaks, none is named. */
export function speakersOf(messages: readonly Message[], before?: Message): (string | undefined)[] {
  const speaks = ({ role, parts }: Message): boolean =>
    role === 'assistant' && parts.some(({ type }) => type === 'text' || type === 'tool');
  const isShared = new Set([...(before ? [before] : []), ...messages].filter(speaks).map(agentOf)).size > 1;
  let latest: string | undefined;
  return messages.map((message) => {
    if (!isShared || !speaks(message) || agentOf(message) === latest) return undefined;
    return (latest = agentOf(message));
  });
}
