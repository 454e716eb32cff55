import {
  AssistantRuntimeProvider,
  MessagePrimitive,
  type ThreadMessageLike,
  ThreadPrimitive,
  useExternalStoreRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { createElement as h, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';
import { asSubject } from '../page.ts';

const remarkPlugins = [remarkGfm];
const markdownParts = { Text: (): ReactNode => h(MarkdownTextPrimitive, { remarkPlugins, smooth: false }) };
const components = {
  UserMessage: (): ReactNode => h(MessagePrimitive.Root, null, h(MessagePrimitive.Parts)),
  AssistantMessage: (): ReactNode =>
    h(MessagePrimitive.Root, null, h(MessagePrimitive.Parts, { components: markdownParts })),
};
const thread = h(ThreadPrimitive.Root, null, h(ThreadPrimitive.Messages, { components }));
const convertMessage = (message: ThreadMessageLike): ThreadMessageLike => message;
const onNew = async (): Promise<void> => {};

function App({ messages, isRunning }: { messages: ThreadMessageLike[]; isRunning: boolean }): ReactNode {
  const runtime = useExternalStoreRuntime({ messages, isRunning, convertMessage, onNew });
  return h(AssistantRuntimeProvider, { runtime, children: thread });
}

export const mount = asSubject((container) => {
  const root = createRoot(container);
  let history: ThreadMessageLike[] = [];
  let answer: ThreadMessageLike[] = [];
  const draw = (isRunning: boolean): void =>
    flushSync(() => root.render(h(App, { messages: history.concat(answer), isRunning })));
  return {
    load(said) {
      history = said.map(({ role, text }, index) => ({ id: `m${index}`, role, content: text }));
      return () => draw(false);
    },
    ask(content) {
      history = history.concat({ id: 'question', role: 'user', content });
      draw(true);
    },
    push(_chunk, content) {
      answer = [{ id: 'answer', role: 'assistant', content }];
      draw(true);
    },
    end: () => draw(false),
  };
});
