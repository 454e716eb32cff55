import { DeepChat } from 'deep-chat';
import { asSubject } from '../page.ts';

interface Signals {
  onOpen(): void;
  onResponse(response: { text: string }): unknown;
  onClose(): void;
}

export const mount = asSubject((container) => {
  let chat: DeepChat;
  let signals: Signals;
  let onAsked: () => void;
  const handler = (_body: unknown, given: Signals): void => {
    (signals = given).onOpen();
    onAsked();
  };
  return {
    load(said) {
      const history = said.map(({ role, text }) => ({ role: role === 'user' ? 'user' : 'ai', text }));
      // Setting any property makes it draw, connected or not, so it is made only when the clock runs.
      return () =>
        new Promise((resolve) => {
          chat = new DeepChat();
          // Given a font, it fetches none.
          chat.style.cssText = 'width:700px;height:696px;font-family:system-ui';
          chat.connect = { stream: true, handler };
          // By default it drops all but the newest 4,000, one at a time, which is slower still.
          chat.maxVisibleMessages = history.length + 2;
          chat.history = history;
          chat.onComponentRender = () => setTimeout(resolve);
          container.append(chat);
        });
    },
    ask: (text) =>
      new Promise<void>((resolve) => {
        onAsked = resolve;
        chat.submitUserMessage({ text });
      }),
    push: (text) => void signals.onResponse({ text }),
    end: () => signals.onClose(),
  };
});
