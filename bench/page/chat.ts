import type { AgentChat } from '../../src/entries/index.ts';
import type { Renderer } from '../types.ts';
import type { ScriptedAgent } from './agent.ts';

/** The built file is served as it is, not bundled again. */
export const loadBuiltFile = (): Promise<unknown> => import(new URL('dist/agent-ui-elements.js', location.href).href);

export function createChat({ fetch }: ScriptedAgent, settings?: Partial<AgentChat>): AgentChat {
  return Object.assign(document.createElement('agent-chat'), { src: '/agent', protocol: 'ai-sdk', fetch }, settings);
}

/** The messages alone. The live region after them repeats the answer, and would pass any check. */
export const messagesIn = (chat: AgentChat): Element | null | undefined =>
  chat.shadowRoot?.querySelector('agent-stream')?.shadowRoot?.querySelector('[part="scroller"]');

/** An `agent-chat` that has sent a question, and waits for the answer. */
export async function mountChat(
  container: HTMLElement,
  agent: ScriptedAgent,
  settings?: Partial<AgentChat>,
): Promise<Renderer> {
  await loadBuiltFile();
  const chat = container.appendChild(createChat(agent, settings));
  void chat.send('Go on.');
  await agent.asked;
  return { ...agent, output: () => messagesIn(chat), isPrompt: true };
}
