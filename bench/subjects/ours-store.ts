import type { Mount } from '../types.ts';

interface Library {
  AgentStore: new () => { apply(event: object): void };
}

export const mount: Mount = async (container) => {
  const { AgentStore } = (await import(new URL('dist/agent-ui-elements.js', location.href).href)) as Library;
  const store = new AgentStore();
  const element = Object.assign(document.createElement('agent-stream'), { store });
  // With a height it scrolls and follows by itself, as in a chat.
  element.style.height = '100%';
  container.append(element);
  store.apply({
    type: 'message',
    message: { id: 'question', role: 'user', parts: [{ type: 'text', text: 'Go on.' }] },
  });
  store.apply({ type: 'run-start' });
  return {
    push: (text) => store.apply({ type: 'text-delta', text }),
    end: () => store.apply({ type: 'run-end', status: 'completed' }),
  };
};
