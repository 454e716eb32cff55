import type { Renderer } from '../types.ts';

/** `ours-persist` is given the conversation and stores it. `ours-stored` finds it in IndexedDB after a reload. */
export const THREAD_SUBJECTS = ['ours', 'ours-persist', 'ours-stored', 'deep-chat', 'assistant-ui'] as const;
export type ThreadSubject = (typeof THREAD_SUBJECTS)[number];

export interface Said {
  role: 'user' | 'assistant';
  text: string;
}

export interface Chat extends Renderer {
  /** Puts the messages into the subject's own form, which is not timed, and gives the way to open them. */
  load(messages: Said[], subject: ThreadSubject): () => unknown;
  /** Sends a question. It resolves when the answer can be pushed. */
  ask(text: string): unknown;
}

export interface ThreadRun {
  /** Absent where that phase did not finish. */
  openMs?: number;
  nodes?: number;
  heapMb?: number;
  sendMs?: number;
  streamMs?: number;
  notes: string[];
}

export interface ThreadResult extends ThreadRun {
  subject: ThreadSubject;
  size: number;
  runs: number;
}

declare global {
  interface Window {
    thread: {
      load(size: number, subject: ThreadSubject): void;
      open(): Promise<void>;
      /** Whether the conversation's last words are drawn. */
      showsEnd(): boolean;
      ask(): Promise<void>;
    };
  }
}
