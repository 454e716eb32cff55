import { lettersOf } from '../letters.ts';
import { showsEndOf } from '../page/checks.ts';
import { macrotask } from '../page/clock.ts';
import type { Mount, Workload } from '../types.ts';
import type { Chat, Said } from './types.ts';

const endingOf = (index: number): string => `That is all there is to say about item number ${index}.`;

function said(index: number): Said {
  if (index % 2 === 0)
    return { role: 'user', text: `What changed in item ${index + 1}, and what should we do about it?` };
  const text = [
    `Item ${index} changed in **three ways**, as [the log](https://example.com/log/${index}) shows.`,
    `- The \`limit\` went up to ${index * 7}.\n- Retries are now *off* by default.\n- Old entries are kept for a week.`,
    `\`\`\`js\nconfigure({ item: ${index}, retries: 0 });\n\`\`\``,
    endingOf(index),
  ];
  return { role: 'assistant', text: text.join('\n\n') };
}

/** Makes a chat a subject of the streaming driver, and adds the phases that come before streaming. */
export function asSubject(create: (container: HTMLElement, answer: Workload) => Chat | Promise<Chat>): Mount {
  return async (container, answer) => {
    const chat = await create(container, answer);
    let open: (() => unknown) | undefined;
    let ending = '';
    const settle = async (): Promise<void> => {
      await macrotask();
      await window.bench.settle?.();
      await window.bench.settle?.();
    };
    window.thread = {
      load(size, subject) {
        ending = lettersOf(endingOf(size - 1));
        open = chat.load(
          Array.from({ length: size }, (_, index) => said(index)),
          subject,
        );
      },
      async open() {
        await open?.();
        // The subject's own copy is all that the heap should hold.
        open = undefined;
        await settle();
      },
      showsEnd: () => showsEndOf(chat.output?.() ?? container, ending),
      async ask() {
        await chat.ask('Go on.');
        await settle();
      },
    };
    return chat;
  };
}
