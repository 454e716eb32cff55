import { DeepChat } from 'deep-chat';
import { asSubject } from '../page.ts';

interface Signals {
  onOpen(): void;
  onResponse(response: { text: string }): unknown;
  onClose(): void;
}

export const mount = asSubject((container) => {
  const chat = new DeepChat();
  let signals: Signals;
  let onAsked: () => void;
  // Given a font, it fetches none.
  chat.style.cssText = 'width:700px;height:696px;font-family:system-ui';
  chat.textInput = { placeholder: { text: ' ' } };
  chat.connect = {
    stream: true,
    handler(_body: unknown, given: Signals) {
      (signals = given).onOpen();
      onAsked();
    },
  };
  return {
    load(said) {
      // By default it drops all but the newest 4,000, one at a time, which is slower still.
      chat.maxVisibleMessages = said.length + 2;
      chat.history = said.map(({ role, text }) => ({ role: role === 'user' ? 'user' : 'ai', text }));
      return () =>
        new Promise((resolve) => {
          chat.onComponentRender = resolve;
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
