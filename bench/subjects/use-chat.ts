import { Chat, useChat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { createElement as h, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { scriptedAgent } from '../page/agent.ts';
import type { Mount } from '../types.ts';

export const mount: Mount = async (container, workload) => {
  const agent = scriptedAgent(workload);
  const chat = new Chat({ transport: new DefaultChatTransport({ api: '/agent', fetch: agent.fetch }) });
  function Messages(): ReactNode {
    const { messages, status } = useChat({ chat });
    return messages.map(({ id, role, parts }) => {
      const isAnimating = role === 'assistant' && status === 'streaming';
      const texts = parts.map((part, key) => part.type === 'text' && h(Streamdown, { key, isAnimating }, part.text));
      return h('div', { key: id }, texts);
    });
  }
  flushSync(() => createRoot(container).render(h(Messages)));
  void chat.sendMessage({ text: 'Go on.' });
  await agent.asked;
  return agent;
};
